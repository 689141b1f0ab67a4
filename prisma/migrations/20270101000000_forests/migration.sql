-- AlterTable
ALTER TABLE "StoredForest" ADD COLUMN     "scale" TEXT NOT NULL;

-- CreateTable
CREATE TABLE "SamplePrediction" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "sample" INTEGER NOT NULL,
    "predicted" TEXT NOT NULL,
    "probabilities" DOUBLE PRECISION[],
    "actual" TEXT,
    "seen" BOOLEAN NOT NULL,
    "distance" DOUBLE PRECISION,

    CONSTRAINT "SamplePrediction_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "TmmFactors" (
    "datasetId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "factors" JSONB NOT NULL,

    CONSTRAINT "TmmFactors_pkey" PRIMARY KEY ("datasetId","key")
);

-- CreateEnum
CREATE TYPE "AssociationBasis" AS ENUM ('PROFILE', 'SAMPLES');

-- AlterTable
ALTER TABLE "Bicluster" ADD COLUMN     "leadingTermId" INTEGER,
ADD COLUMN     "measuredTurned" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "name" TEXT,
ADD COLUMN     "variantCount" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "warning" TEXT;

-- CreateTable
CREATE TABLE "BiclusterAssociation" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "bicluster" INTEGER NOT NULL,
    "attribute" TEXT NOT NULL,
    "basis" "AssociationBasis" NOT NULL,
    "level" TEXT,
    "higher" BOOLEAN NOT NULL,
    "description" TEXT NOT NULL,
    "isBatch" BOOLEAN NOT NULL,
    "log10P" DOUBLE PRECISION NOT NULL,
    "adjusted" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "BiclusterAssociation_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "BiclusterVariant" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "bicluster" INTEGER NOT NULL,
    "genes" TEXT[],
    "samples" INTEGER[],
    "geneCount" INTEGER NOT NULL,
    "sampleCount" INTEGER NOT NULL,
    "sharedGeneCount" INTEGER NOT NULL,
    "msa" DOUBLE PRECISION NOT NULL,
    "msr" DOUBLE PRECISION NOT NULL,
    "volume" INTEGER NOT NULL,
    "geneVariance" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "BiclusterVariant_pkey" PRIMARY KEY ("runId","position")
);

-- CreateIndex
CREATE INDEX "BiclusterAssociation_runId_bicluster_idx" ON "BiclusterAssociation"("runId", "bicluster");

-- CreateIndex
CREATE INDEX "BiclusterVariant_runId_bicluster_idx" ON "BiclusterVariant"("runId", "bicluster");

-- AddForeignKey
ALTER TABLE "BiclusterAssociation" ADD CONSTRAINT "BiclusterAssociation_runId_bicluster_fkey" FOREIGN KEY ("runId", "bicluster") REFERENCES "Bicluster"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BiclusterVariant" ADD CONSTRAINT "BiclusterVariant_runId_bicluster_fkey" FOREIGN KEY ("runId", "bicluster") REFERENCES "Bicluster"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

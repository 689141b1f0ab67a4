-- AlterTable
ALTER TABLE "GeneClass" ADD COLUMN     "oppositeRank" INTEGER,
ADD COLUMN     "opposites" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- AlterTable
ALTER TABLE "StoredForest" ADD COLUMN     "pairs" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- AlterTable
ALTER TABLE "Subclass" ADD COLUMN     "peaks" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "rank" INTEGER,
ADD COLUMN     "repeats" INTEGER,
ADD COLUMN     "troughs" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "GenePanel" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "geneCount" INTEGER NOT NULL,
    "curve" JSONB NOT NULL,
    "targetAccuracy" DOUBLE PRECISION NOT NULL,
    "inverted" BOOLEAN[],

    CONSTRAINT "GenePanel_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "PanelGene" (
    "runId" INTEGER NOT NULL,
    "panel" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "foldShare" DOUBLE PRECISION NOT NULL,
    "highestIn" TEXT NOT NULL,
    "lowestIn" TEXT NOT NULL,
    "termIds" INTEGER[],
    "substitutes" INTEGER[],
    "correlations" DOUBLE PRECISION[],

    CONSTRAINT "PanelGene_pkey" PRIMARY KEY ("runId","panel","position")
);

-- AddForeignKey
ALTER TABLE "GenePanel" ADD CONSTRAINT "GenePanel_runId_position_fkey" FOREIGN KEY ("runId", "position") REFERENCES "Classification"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PanelGene" ADD CONSTRAINT "PanelGene_runId_panel_fkey" FOREIGN KEY ("runId", "panel") REFERENCES "GenePanel"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

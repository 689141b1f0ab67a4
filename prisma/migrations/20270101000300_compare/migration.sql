-- CreateEnum
CREATE TYPE "TermChangeOutcome" AS ENUM ('KEPT', 'GAINED', 'LOST', 'NEITHER');

-- AlterTable
ALTER TABLE "GeneTest" ADD COLUMN     "hedgesG" DOUBLE PRECISION,
ADD COLUMN     "hedgesGVariance" DOUBLE PRECISION;

-- CreateTable
CREATE TABLE "TermComparison" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "termId" INTEGER,
    "setId" INTEGER,
    "mostAnnotated" INTEGER NOT NULL,
    "tests" INTEGER[],
    "testedCount" INTEGER NOT NULL,
    "significantCount" INTEGER NOT NULL,
    "z" DOUBLE PRECISION,
    "combinedLog10P" DOUBLE PRECISION,
    "combinedAdjusted" DOUBLE PRECISION,
    "replicationLog10P" DOUBLE PRECISION,
    "replicationAdjusted" DOUBLE PRECISION,
    "replicated" BOOLEAN NOT NULL,
    "effect" DOUBLE PRECISION,
    "standardError" DOUBLE PRECISION,
    "tauSquared" DOUBLE PRECISION,
    "cochranQ" DOUBLE PRECISION,
    "pooledCount" INTEGER NOT NULL,

    CONSTRAINT "TermComparison_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "GeneComparison" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "geneId" INTEGER NOT NULL,
    "tests" INTEGER[],
    "testedCount" INTEGER NOT NULL,
    "significantCount" INTEGER NOT NULL,
    "z" DOUBLE PRECISION,
    "combinedLog10P" DOUBLE PRECISION,
    "combinedAdjusted" DOUBLE PRECISION,
    "replicationLog10P" DOUBLE PRECISION,
    "replicationAdjusted" DOUBLE PRECISION,
    "replicated" BOOLEAN NOT NULL,
    "up" BOOLEAN,
    "effect" DOUBLE PRECISION,
    "standardError" DOUBLE PRECISION,
    "tauSquared" DOUBLE PRECISION,
    "cochranQ" DOUBLE PRECISION,
    "pooledCount" INTEGER NOT NULL,

    CONSTRAINT "GeneComparison_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "SetReplication" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "source" INTEGER NOT NULL,
    "foundCount" INTEGER NOT NULL,
    "missing" TEXT[],
    "coherence" DOUBLE PRECISION,
    "randomMean" DOUBLE PRECISION,
    "randomUpper" DOUBLE PRECISION,
    "log10P" DOUBLE PRECISION,
    "adjusted" DOUBLE PRECISION,
    "replicated" BOOLEAN NOT NULL,

    CONSTRAINT "SetReplication_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "SetMatch" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "first" INTEGER NOT NULL,
    "second" INTEGER NOT NULL,
    "firstCount" INTEGER NOT NULL,
    "secondCount" INTEGER NOT NULL,
    "sharedGenes" TEXT[],
    "jaccard" DOUBLE PRECISION NOT NULL,
    "mutual" BOOLEAN NOT NULL,
    "log10P" DOUBLE PRECISION NOT NULL,
    "adjusted" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SetMatch_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "TermChange" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "termId" INTEGER NOT NULL,
    "successorId" INTEGER,
    "absorbed" INTEGER[],
    "beforeTest" INTEGER,
    "afterTest" INTEGER,
    "outcome" "TermChangeOutcome" NOT NULL,
    "shift" DOUBLE PRECISION NOT NULL,
    "reasons" TEXT[],
    "gained" INTEGER[],
    "gainedSelectedCount" INTEGER NOT NULL,
    "lost" INTEGER[],
    "lostSelectedCount" INTEGER NOT NULL,

    CONSTRAINT "TermChange_pkey" PRIMARY KEY ("runId","position")
);

-- CreateIndex
CREATE INDEX "TermComparison_termId_idx" ON "TermComparison"("termId");

-- CreateIndex
CREATE INDEX "TermComparison_setId_idx" ON "TermComparison"("setId");

-- CreateIndex
CREATE INDEX "GeneComparison_geneId_idx" ON "GeneComparison"("geneId");

-- CreateIndex
CREATE INDEX "TermChange_termId_idx" ON "TermChange"("termId");

-- AddForeignKey
ALTER TABLE "TermComparison" ADD CONSTRAINT "TermComparison_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermComparison" ADD CONSTRAINT "TermComparison_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermComparison" ADD CONSTRAINT "TermComparison_setId_fkey" FOREIGN KEY ("setId") REFERENCES "CollectionSet"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneComparison" ADD CONSTRAINT "GeneComparison_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneComparison" ADD CONSTRAINT "GeneComparison_geneId_fkey" FOREIGN KEY ("geneId") REFERENCES "Gene"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SetReplication" ADD CONSTRAINT "SetReplication_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SetMatch" ADD CONSTRAINT "SetMatch_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermChange" ADD CONSTRAINT "TermChange_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermChange" ADD CONSTRAINT "TermChange_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Leads from a gene to its rows in every dataset; see findGeneRows.ts.
CREATE FUNCTION name_parts(label text, identifiers text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN string_to_array(translate(lower(coalesce(nullif(array_to_string(identifiers, ' '), ''), label)), '|;/._-', '      '), ' ');
END
$$;
CREATE INDEX "DatasetRow_name_parts_idx" ON "DatasetRow" USING GIN (name_parts(label, identifiers));

-- AlterTable
ALTER TABLE "Classification" ADD COLUMN     "importanceTrees" INTEGER;

-- AlterTable
ALTER TABLE "Dataset" ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "GeneImportance" ADD COLUMN     "bestRank" INTEGER,
ADD COLUMN     "worstRank" INTEGER;

-- AlterTable
ALTER TABLE "GeneTest" ADD COLUMN     "deviation" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Run" DROP COLUMN "attributeDigests",
ADD COLUMN     "datasetIds" INTEGER[],
ADD COLUMN     "judgedIn" TEXT,
ADD COLUMN     "superseded" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "SetReplication" ADD COLUMN     "randomSets" INTEGER;

-- AlterTable
ALTER TABLE "StoredForest" DROP CONSTRAINT "StoredForest_pkey",
ADD COLUMN     "split" INTEGER NOT NULL DEFAULT 0,
ALTER COLUMN "scale" DROP NOT NULL,
ADD CONSTRAINT "StoredForest_pkey" PRIMARY KEY ("runId", "classification", "split");

-- AlterTable
ALTER TABLE "TermTest" ADD COLUMN     "matchedAdjusted" DOUBLE PRECISION,
ADD COLUMN     "matchedLog10P" DOUBLE PRECISION;

-- CreateTable
CREATE TABLE "AskedInput" (
    "id" SERIAL NOT NULL,
    "runId" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "input" JSONB NOT NULL,
    "datasets" JSONB NOT NULL,

    CONSTRAINT "AskedInput_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "AskedInput_runId_digest_key" ON "AskedInput"("runId", "digest");

-- AddForeignKey
ALTER TABLE "AskedInput" ADD CONSTRAINT "AskedInput_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Stored runs learn the datasets that they and the runs beneath them read.
WITH RECURSIVE beneath AS (
  SELECT id AS "runId", id FROM "Run"
  UNION SELECT beneath."runId", s."stageId" FROM beneath JOIN "RunStage" s ON s."runId" = beneath.id)
UPDATE "Run" SET "datasetIds" = found.ids
FROM (SELECT beneath."runId", coalesce(array_agg(DISTINCT r."datasetId") FILTER (WHERE r."datasetId" IS NOT NULL), '{}') AS ids
      FROM beneath JOIN "Run" r USING (id) GROUP BY beneath."runId") found
WHERE "Run".id = found."runId";

-- Their resolved input stands for what they were asked. A dataset that has been renamed is known by its digest.
INSERT INTO "AskedInput" ("runId", digest, input, datasets)
SELECT r.id, r.key, record.input, (
  SELECT coalesce(jsonb_agg(jsonb_build_array(source.name, (
    SELECT d.id FROM "Dataset" d WHERE d.id = ANY(r."datasetIds") AND d.digest = source.digest
    ORDER BY d.name = source.name DESC, d.id LIMIT 1))), '[]')
  FROM jsonb_to_recordset(record.sources) source(kind text, name text, digest text) WHERE source.kind = 'DATASET')
FROM "Run" r JOIN "RunRecord" record ON record."runId" = r.id;

-- A term's genes were indexes into its forest's rows, and become those rows.
UPDATE "TermImportance" t
SET genes = ARRAY(SELECT f.rows[gene + 1] FROM unnest(t.genes) WITH ORDINALITY own(gene, number) ORDER BY number)
FROM "StoredForest" f
WHERE f."runId" = t."runId" AND f.classification = t.classification;

-- A value that is added to an enum cannot be used in the same transaction, so the types are made anew.
ALTER TYPE "ImportKind" RENAME TO "ImportKind_old";
CREATE TYPE "ImportKind" AS ENUM ('ONTOLOGY', 'ANNOTATIONS', 'COLLECTION', 'RESULTS', 'ORTHOLOGUES', 'DATASET', 'PREVIEW');
ALTER TABLE "Import" ALTER COLUMN "kind" TYPE "ImportKind" USING "kind"::text::"ImportKind";
DROP TYPE "ImportKind_old";

ALTER TYPE "ExclusionReason" RENAME TO "ExclusionReason_old";
CREATE TYPE "ExclusionReason" AS ENUM ('UNMAPPED', 'AMBIGUOUS', 'NO_ORTHOLOGUE', 'SEVERAL_ORTHOLOGUES', 'MERGED', 'LOW_COUNT', 'TOO_MANY_MISSING', 'CONSTANT', 'NOT_REQUESTED', 'LOW_VARIANCE', 'UNTESTABLE');
ALTER TABLE "RowExclusion" ALTER COLUMN "reason" TYPE "ExclusionReason" USING "reason"::text::"ExclusionReason";
DROP TYPE "ExclusionReason_old";

ALTER TABLE "GeneComparison" ADD COLUMN     "leaveOneOutLog10P" DOUBLE PRECISION,
ADD COLUMN     "restsOnStudy" INTEGER;

ALTER TABLE "TermComparison" ADD COLUMN     "competitiveAdjusted" DOUBLE PRECISION,
ADD COLUMN     "competitiveLog10P" DOUBLE PRECISION,
ADD COLUMN     "leaveOneOutLog10P" DOUBLE PRECISION,
ADD COLUMN     "restsOnStudy" INTEGER,
ADD COLUMN     "selfContainedAdjusted" DOUBLE PRECISION,
ADD COLUMN     "selfContainedLog10P" DOUBLE PRECISION,
ADD COLUMN     "shiftReplicated" BOOLEAN,
ADD COLUMN     "shiftRestsOnStudy" INTEGER,
ADD COLUMN     "shiftUp" BOOLEAN,
ADD COLUMN     "shifted" BOOLEAN;

ALTER TABLE "TermTest" ADD COLUMN     "competitiveAdjusted" DOUBLE PRECISION,
ADD COLUMN     "competitiveZ" DOUBLE PRECISION,
ADD COLUMN     "leading" INTEGER[],
ADD COLUMN     "leadingCount" INTEGER,
ADD COLUMN     "selfContainedAdjusted" DOUBLE PRECISION,
ADD COLUMN     "selfContainedZ" DOUBLE PRECISION,
ADD COLUMN     "shiftRepresentative" INTEGER,
ADD COLUMN     "shiftSize" DOUBLE PRECISION,
ADD COLUMN     "shifted" BOOLEAN;

CREATE TABLE "ImportedResults" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "geneCount" INTEGER NOT NULL,
    "hasEffects" BOOLEAN NOT NULL,
    "report" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ImportedResults_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "ImportedScore" (
    "resultsId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "p" DOUBLE PRECISION,
    "adjusted" DOUBLE PRECISION,
    "effect" DOUBLE PRECISION,
    "standardError" DOUBLE PRECISION,
    "mean" DOUBLE PRECISION,
    "standardized" DOUBLE PRECISION,

    CONSTRAINT "ImportedScore_pkey" PRIMARY KEY ("resultsId","position")
);

CREATE TABLE "Orthologues" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "taxon" INTEGER NOT NULL,
    "pairCount" INTEGER NOT NULL,
    "report" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Orthologues_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "OrthologueGenes" (
    "orthologuesId" INTEGER NOT NULL,
    "genes" TEXT NOT NULL,

    CONSTRAINT "OrthologueGenes_pkey" PRIMARY KEY ("orthologuesId")
);

CREATE TABLE "Signature" (
    "id" SERIAL NOT NULL,
    "runId" INTEGER,
    "resultsId" INTEGER,
    "annotationSetId" INTEGER,
    "question" TEXT,
    "samples" INTEGER[],
    "geneCount" INTEGER NOT NULL,
    "values" BYTEA NOT NULL,

    CONSTRAINT "Signature_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "GeneRanking" (
    "runId" INTEGER NOT NULL,
    "geneIds" INTEGER[],
    "scores" DOUBLE PRECISION[],

    CONSTRAINT "GeneRanking_pkey" PRIMARY KEY ("runId")
);

CREATE UNIQUE INDEX "ImportedResults_name_key" ON "ImportedResults"("name");

CREATE UNIQUE INDEX "Orthologues_name_key" ON "Orthologues"("name");

CREATE UNIQUE INDEX "Signature_runId_key" ON "Signature"("runId");

CREATE INDEX "Signature_annotationSetId_idx" ON "Signature"("annotationSetId");

CREATE UNIQUE INDEX "Signature_resultsId_annotationSetId_key" ON "Signature"("resultsId", "annotationSetId");

ALTER TABLE "ImportedScore" ADD CONSTRAINT "ImportedScore_resultsId_fkey" FOREIGN KEY ("resultsId") REFERENCES "ImportedResults"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "OrthologueGenes" ADD CONSTRAINT "OrthologueGenes_orthologuesId_fkey" FOREIGN KEY ("orthologuesId") REFERENCES "Orthologues"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Signature" ADD CONSTRAINT "Signature_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Signature" ADD CONSTRAINT "Signature_resultsId_fkey" FOREIGN KEY ("resultsId") REFERENCES "ImportedResults"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Signature" ADD CONSTRAINT "Signature_annotationSetId_fkey" FOREIGN KEY ("annotationSetId") REFERENCES "AnnotationSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "GeneRanking" ADD CONSTRAINT "GeneRanking_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX "ImportedScore_name_parts_idx" ON "ImportedScore" USING GIN (name_parts(label, '{}'));

-- Effects do not compress, and trying would slow every read.
ALTER TABLE "Signature" ALTER COLUMN "values" SET STORAGE EXTERNAL;

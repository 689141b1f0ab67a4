-- CreateEnum
CREATE TYPE "TermChangeOutcome" AS ENUM ('KEPT', 'GAINED', 'LOST', 'NEITHER');

-- CreateEnum
CREATE TYPE "ValueKind" AS ENUM ('COUNTS', 'LINEAR', 'LOG');

-- CreateEnum
CREATE TYPE "AttributeKind" AS ENUM ('TEXT', 'NUMERIC', 'ORDERED');

-- CreateEnum
CREATE TYPE "ImportKind" AS ENUM ('ONTOLOGY', 'ANNOTATIONS', 'COLLECTION', 'DATASET', 'PREVIEW');

-- CreateEnum
CREATE TYPE "Aspect" AS ENUM ('BIOLOGICAL_PROCESS', 'MOLECULAR_FUNCTION', 'CELLULAR_COMPONENT');

-- CreateEnum
CREATE TYPE "Relation" AS ENUM ('IS_A', 'PART_OF', 'REGULATES', 'POSITIVELY_REGULATES', 'NEGATIVELY_REGULATES');

-- CreateEnum
CREATE TYPE "IdentifierKind" AS ENUM ('ACCESSION', 'SYMBOL', 'SYNONYM');

-- CreateEnum
CREATE TYPE "ExclusionReason" AS ENUM ('UNMAPPED', 'AMBIGUOUS', 'MERGED', 'LOW_COUNT', 'TOO_MANY_MISSING', 'CONSTANT', 'NOT_REQUESTED', 'LOW_VARIANCE', 'UNTESTABLE');

-- CreateEnum
CREATE TYPE "BiclusterPattern" AS ENUM ('CONSTANT', 'SHIFTING', 'SCALING', 'SHIFT_AND_SCALE', 'ORDER_PRESERVING');

-- CreateEnum
CREATE TYPE "SubsetKind" AS ENUM ('BIOLOGICAL_PROCESS', 'MOLECULAR_FUNCTION', 'CELLULAR_COMPONENT', 'UNION', 'INTERSECTION', 'ALL_GENES');

-- CreateEnum
CREATE TYPE "TaskKind" AS ENUM ('RUN', 'IMPORT', 'PART', 'COMBINATION');

-- CreateEnum
CREATE TYPE "TaskStatus" AS ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED');

-- CreateEnum
CREATE TYPE "PartRole" AS ENUM ('INPUT', 'OUTPUT', 'SHARED');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('READER', 'ANALYST', 'ADMIN');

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

-- CreateTable
CREATE TABLE "Study" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Study_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Dataset" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "studyId" INTEGER,
    "valueKind" "ValueKind" NOT NULL,
    "rowCount" INTEGER NOT NULL,
    "sampleCount" INTEGER NOT NULL,
    "rowsPerBlock" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "probeMapDigest" TEXT,
    "subjectAttribute" TEXT,
    "report" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Dataset_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Sample" (
    "datasetId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "total" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Sample_pkey" PRIMARY KEY ("datasetId","position")
);

-- CreateTable
CREATE TABLE "Attribute" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "kind" "AttributeKind" NOT NULL,
    "levels" TEXT[],
    "reference" TEXT,
    "values" JSONB NOT NULL,
    "digest" TEXT NOT NULL,

    CONSTRAINT "Attribute_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DatasetRow" (
    "datasetId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "identifiers" TEXT[],

    CONSTRAINT "DatasetRow_pkey" PRIMARY KEY ("datasetId","position")
);

-- CreateTable
CREATE TABLE "MatrixBlock" (
    "datasetId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "bytesPerValue" INTEGER NOT NULL,
    "values" BYTEA NOT NULL,

    CONSTRAINT "MatrixBlock_pkey" PRIMARY KEY ("datasetId","position")
);

-- CreateTable
CREATE TABLE "GeneSubset" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "kind" "SubsetKind" NOT NULL,
    "geneCount" INTEGER NOT NULL,

    CONSTRAINT "GeneSubset_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "Classification" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "geneCount" INTEGER NOT NULL,
    "accuracy" DOUBLE PRECISION NOT NULL,
    "accuracyLower" DOUBLE PRECISION NOT NULL,
    "accuracyUpper" DOUBLE PRECISION NOT NULL,
    "balancedAccuracy" DOUBLE PRECISION NOT NULL,
    "weightedF1" DOUBLE PRECISION NOT NULL,
    "majorityRate" DOUBLE PRECISION NOT NULL,
    "randomAccuracies" DOUBLE PRECISION[],
    "emptyFolds" INTEGER NOT NULL,
    "classes" JSONB NOT NULL,
    "confusion" JSONB NOT NULL,
    "forest" JSONB NOT NULL,

    CONSTRAINT "Classification_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "Prediction" (
    "runId" INTEGER NOT NULL,
    "classification" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "sample" INTEGER NOT NULL,
    "split" INTEGER NOT NULL,
    "actual" TEXT NOT NULL,
    "predicted" TEXT NOT NULL,
    "probabilities" DOUBLE PRECISION[],

    CONSTRAINT "Prediction_pkey" PRIMARY KEY ("runId","classification","position")
);

-- CreateTable
CREATE TABLE "StoredForest" (
    "runId" INTEGER NOT NULL,
    "classification" INTEGER NOT NULL,
    "rows" INTEGER[],
    "trees" TEXT NOT NULL,
    "samples" INTEGER[],
    "bins" BYTEA NOT NULL,
    "scale" TEXT NOT NULL,

    CONSTRAINT "StoredForest_pkey" PRIMARY KEY ("runId","classification")
);

-- CreateTable
CREATE TABLE "GeneImportance" (
    "runId" INTEGER NOT NULL,
    "classification" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "impurity" DOUBLE PRECISION NOT NULL,
    "shap" DOUBLE PRECISION NOT NULL,
    "shapByClass" DOUBLE PRECISION[],

    CONSTRAINT "GeneImportance_pkey" PRIMARY KEY ("runId","classification","position")
);

-- CreateTable
CREATE TABLE "TermImportance" (
    "runId" INTEGER NOT NULL,
    "classification" INTEGER NOT NULL,
    "termId" INTEGER NOT NULL,
    "annotatedCount" INTEGER NOT NULL,
    "genes" INTEGER[],
    "impurity" DOUBLE PRECISION NOT NULL,
    "shap" DOUBLE PRECISION NOT NULL,
    "shapByClass" DOUBLE PRECISION[],

    CONSTRAINT "TermImportance_pkey" PRIMARY KEY ("runId","classification","termId")
);

-- CreateTable
CREATE TABLE "TuningTrial" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "split" INTEGER,
    "number" INTEGER NOT NULL,
    "forest" JSONB NOT NULL,
    "accuracy" DOUBLE PRECISION NOT NULL,
    "foldAccuracies" DOUBLE PRECISION[],
    "best" BOOLEAN NOT NULL,

    CONSTRAINT "TuningTrial_pkey" PRIMARY KEY ("runId","position")
);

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
CREATE TABLE "Import" (
    "id" INTEGER NOT NULL,
    "kind" "ImportKind" NOT NULL,
    "name" TEXT NOT NULL,
    "options" JSONB NOT NULL,
    "uploads" TEXT[],
    "report" JSONB,
    "preview" JSONB,
    "problem" JSONB,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT,
    "chunkCount" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "UploadChunk" (
    "uploadId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "UploadChunk_pkey" PRIMARY KEY ("uploadId","position")
);

-- CreateTable
CREATE TABLE "TmmFactors" (
    "datasetId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "factors" JSONB NOT NULL,

    CONSTRAINT "TmmFactors_pkey" PRIMARY KEY ("datasetId","key")
);

-- CreateTable
CREATE TABLE "Ontology" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT,
    "digest" TEXT NOT NULL,
    "termCount" INTEGER NOT NULL,
    "report" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Ontology_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Term" (
    "id" SERIAL NOT NULL,
    "ontologyId" INTEGER NOT NULL,
    "accession" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "aspect" "Aspect" NOT NULL,
    "definition" TEXT,
    "synonyms" TEXT[],
    "alternativeIds" TEXT[],
    "obsolete" BOOLEAN NOT NULL,
    "replacedBy" TEXT[],
    "consider" TEXT[],

    CONSTRAINT "Term_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TermRelation" (
    "childId" INTEGER NOT NULL,
    "parentId" INTEGER NOT NULL,
    "relation" "Relation" NOT NULL,

    CONSTRAINT "TermRelation_pkey" PRIMARY KEY ("childId","parentId","relation")
);

-- CreateTable
CREATE TABLE "AnnotationSet" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "ontologyId" INTEGER NOT NULL,
    "taxon" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "geneCount" INTEGER NOT NULL,
    "annotationCount" INTEGER NOT NULL,
    "report" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AnnotationSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Gene" (
    "id" SERIAL NOT NULL,
    "annotationSetId" INTEGER NOT NULL,
    "taxon" INTEGER NOT NULL,
    "namespace" TEXT NOT NULL,
    "accession" TEXT NOT NULL,
    "symbol" TEXT NOT NULL,
    "name" TEXT,
    "synonyms" TEXT[],
    "crossReferences" TEXT[],

    CONSTRAINT "Gene_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GeneIdentifier" (
    "annotationSetId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "geneId" INTEGER NOT NULL,
    "kind" "IdentifierKind" NOT NULL,

    CONSTRAINT "GeneIdentifier_pkey" PRIMARY KEY ("annotationSetId","key","geneId")
);

-- CreateTable
CREATE TABLE "Annotation" (
    "geneId" INTEGER NOT NULL,
    "termId" INTEGER NOT NULL,
    "evidence" TEXT NOT NULL,
    "qualifier" TEXT NOT NULL,
    "negated" BOOLEAN NOT NULL,

    CONSTRAINT "Annotation_pkey" PRIMARY KEY ("geneId","termId","evidence","qualifier")
);

-- CreateTable
CREATE TABLE "Collection" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "setCount" INTEGER NOT NULL,
    "report" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Collection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CollectionSet" (
    "id" SERIAL NOT NULL,
    "collectionId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "genes" TEXT[],

    CONSTRAINT "CollectionSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ResultSummary" (
    "runId" INTEGER NOT NULL,
    "value" JSONB NOT NULL,

    CONSTRAINT "ResultSummary_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "ResultRow" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "labels" TEXT[],
    "geneId" INTEGER,
    "values" DOUBLE PRECISION[],
    "sets" INTEGER[],

    CONSTRAINT "ResultRow_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "GeneSet" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "rows" INTEGER[],

    CONSTRAINT "GeneSet_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "RowExclusion" (
    "runId" INTEGER NOT NULL,
    "reason" "ExclusionReason" NOT NULL,
    "rows" INTEGER[],

    CONSTRAINT "RowExclusion_pkey" PRIMARY KEY ("runId","reason")
);

-- CreateTable
CREATE TABLE "GeneClass" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "termId" INTEGER NOT NULL,
    "geneCount" INTEGER NOT NULL,
    "icc" DOUBLE PRECISION,
    "model" TEXT,
    "components" INTEGER,
    "bic" DOUBLE PRECISION,
    "reason" TEXT,
    "leftOverSet" INTEGER NOT NULL,
    "leftOverCount" INTEGER NOT NULL,
    "meanProfile" DOUBLE PRECISION[],
    "scores" DOUBLE PRECISION[],
    "mahalanobis" DOUBLE PRECISION,
    "pointsToward" TEXT[],

    CONSTRAINT "GeneClass_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "Subclass" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "classPosition" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "geneCount" INTEGER NOT NULL,
    "icc" DOUBLE PRECISION,
    "volume" DOUBLE PRECISION,
    "chanceLog10P" DOUBLE PRECISION,
    "chanceAdjusted" DOUBLE PRECISION,
    "meanProfile" DOUBLE PRECISION[],
    "scores" DOUBLE PRECISION[],
    "mahalanobis" DOUBLE PRECISION,
    "pointsToward" TEXT[],

    CONSTRAINT "Subclass_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "Bicluster" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "samples" INTEGER[],
    "geneCount" INTEGER NOT NULL,
    "sampleCount" INTEGER NOT NULL,
    "msa" DOUBLE PRECISION NOT NULL,
    "msr" DOUBLE PRECISION NOT NULL,
    "volume" INTEGER NOT NULL,
    "geneVariance" DOUBLE PRECISION NOT NULL,
    "pattern" "BiclusterPattern",
    "log10P" DOUBLE PRECISION,
    "inverted" BOOLEAN[],
    "enrichedTermCount" INTEGER,

    CONSTRAINT "Bicluster_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "GeneTest" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "statistic" DOUBLE PRECISION NOT NULL,
    "log10P" DOUBLE PRECISION NOT NULL,
    "adjusted" DOUBLE PRECISION NOT NULL,
    "effectSize" DOUBLE PRECISION,
    "log2FoldChange" DOUBLE PRECISION,
    "standardError" DOUBLE PRECISION,
    "hedgesG" DOUBLE PRECISION,
    "hedgesGVariance" DOUBLE PRECISION,
    "mean" DOUBLE PRECISION NOT NULL,
    "medians" JSONB NOT NULL,
    "shapiroWilk" DOUBLE PRECISION,
    "shapiroWilkLog10P" DOUBLE PRECISION,
    "dagostino" DOUBLE PRECISION,
    "dagostinoLog10P" DOUBLE PRECISION,

    CONSTRAINT "GeneTest_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "TermTest" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "geneSet" INTEGER NOT NULL,
    "termId" INTEGER,
    "setId" INTEGER,
    "universeSize" INTEGER NOT NULL,
    "universeSelected" INTEGER NOT NULL,
    "annotatedCount" INTEGER NOT NULL,
    "selectedCount" INTEGER NOT NULL,
    "expectedCount" DOUBLE PRECISION NOT NULL,
    "fisherLog10P" DOUBLE PRECISION NOT NULL,
    "fisherAdjusted" DOUBLE PRECISION,
    "ksStatistic" DOUBLE PRECISION,
    "ksLog10P" DOUBLE PRECISION,
    "ksAdjusted" DOUBLE PRECISION,
    "retained" BOOLEAN NOT NULL,
    "representative" INTEGER,
    "rows" INTEGER[],

    CONSTRAINT "TermTest_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "SampleQuality" (
    "runId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "sample" INTEGER NOT NULL,
    "librarySize" DOUBLE PRECISION,
    "tmmFactor" DOUBLE PRECISION,
    "missingShare" DOUBLE PRECISION NOT NULL,
    "distribution" JSONB,
    "scores" DOUBLE PRECISION[],
    "neighbourDistance" DOUBLE PRECISION,
    "outlierReasons" TEXT[],

    CONSTRAINT "SampleQuality_pkey" PRIMARY KEY ("runId","position")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "analysis" TEXT NOT NULL,
    "methodVersions" JSONB NOT NULL,
    "datasetId" INTEGER,
    "annotationSetId" INTEGER,
    "collectionIds" INTEGER[],
    "attributeDigests" JSONB NOT NULL,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunStage" (
    "runId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "stageId" INTEGER NOT NULL,

    CONSTRAINT "RunStage_pkey" PRIMARY KEY ("runId","role")
);

-- CreateTable
CREATE TABLE "RunRecord" (
    "runId" INTEGER NOT NULL,
    "input" JSONB NOT NULL,
    "plan" JSONB NOT NULL,
    "seed" INTEGER,
    "sources" JSONB NOT NULL,
    "attributes" JSONB NOT NULL,
    "programVersion" TEXT NOT NULL,
    "methods" JSONB,

    CONSTRAINT "RunRecord_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" SERIAL NOT NULL,
    "kind" "TaskKind" NOT NULL,
    "status" "TaskStatus" NOT NULL DEFAULT 'QUEUED',
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "step" TEXT,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "losses" INTEGER NOT NULL DEFAULT 0,
    "crashes" INTEGER NOT NULL DEFAULT 0,
    "expectedSeconds" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "expectedBytes" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "asked" BOOLEAN NOT NULL DEFAULT false,
    "parentId" INTEGER,
    "share" DOUBLE PRECISION,
    "errorCode" TEXT,
    "errorMessage" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMPTZ(3),
    "heartbeatAt" TIMESTAMPTZ(3),
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PartChunk" (
    "taskId" INTEGER NOT NULL,
    "role" "PartRole" NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "PartChunk_pkey" PRIMARY KEY ("taskId","role","position")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "digest" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "TermComparison_termId_idx" ON "TermComparison"("termId");

-- CreateIndex
CREATE INDEX "TermComparison_setId_idx" ON "TermComparison"("setId");

-- CreateIndex
CREATE INDEX "GeneComparison_geneId_idx" ON "GeneComparison"("geneId");

-- CreateIndex
CREATE INDEX "TermChange_termId_idx" ON "TermChange"("termId");

-- CreateIndex
CREATE UNIQUE INDEX "Study_name_key" ON "Study"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Dataset_name_key" ON "Dataset"("name");

-- CreateIndex
CREATE INDEX "Dataset_studyId_idx" ON "Dataset"("studyId");

-- CreateIndex
CREATE UNIQUE INDEX "Sample_datasetId_name_key" ON "Sample"("datasetId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Attribute_datasetId_name_key" ON "Attribute"("datasetId", "name");

-- CreateIndex
CREATE INDEX "DatasetRow_datasetId_label_idx" ON "DatasetRow"("datasetId", "label");

-- CreateIndex
CREATE INDEX "TermImportance_termId_idx" ON "TermImportance"("termId");

-- CreateIndex
CREATE UNIQUE INDEX "Ontology_name_key" ON "Ontology"("name");

-- CreateIndex
CREATE INDEX "Term_accession_idx" ON "Term"("accession");

-- CreateIndex
CREATE INDEX "Term_alternativeIds_idx" ON "Term" USING GIN ("alternativeIds");

-- CreateIndex
CREATE UNIQUE INDEX "Term_ontologyId_accession_key" ON "Term"("ontologyId", "accession");

-- CreateIndex
CREATE INDEX "TermRelation_parentId_idx" ON "TermRelation"("parentId");

-- CreateIndex
CREATE UNIQUE INDEX "AnnotationSet_name_key" ON "AnnotationSet"("name");

-- CreateIndex
CREATE INDEX "AnnotationSet_ontologyId_idx" ON "AnnotationSet"("ontologyId");

-- CreateIndex
CREATE INDEX "Gene_annotationSetId_symbol_idx" ON "Gene"("annotationSetId", "symbol");

-- CreateIndex
CREATE INDEX "Gene_accession_namespace_taxon_idx" ON "Gene"("accession", "namespace", "taxon");

-- CreateIndex
CREATE INDEX "GeneIdentifier_geneId_idx" ON "GeneIdentifier"("geneId");

-- CreateIndex
CREATE INDEX "Annotation_termId_idx" ON "Annotation"("termId");

-- CreateIndex
CREATE UNIQUE INDEX "Collection_name_key" ON "Collection"("name");

-- CreateIndex
CREATE INDEX "CollectionSet_collectionId_idx" ON "CollectionSet"("collectionId");

-- CreateIndex
CREATE INDEX "ResultRow_geneId_idx" ON "ResultRow"("geneId");

-- CreateIndex
CREATE INDEX "GeneClass_termId_idx" ON "GeneClass"("termId");

-- CreateIndex
CREATE INDEX "Subclass_runId_classPosition_idx" ON "Subclass"("runId", "classPosition");

-- CreateIndex
CREATE INDEX "TermTest_runId_geneSet_position_idx" ON "TermTest"("runId", "geneSet", "position");

-- CreateIndex
CREATE INDEX "TermTest_runId_representative_idx" ON "TermTest"("runId", "representative");

-- CreateIndex
CREATE INDEX "TermTest_termId_idx" ON "TermTest"("termId");

-- CreateIndex
CREATE INDEX "TermTest_setId_idx" ON "TermTest"("setId");

-- CreateIndex
CREATE UNIQUE INDEX "Run_key_key" ON "Run"("key");

-- CreateIndex
CREATE INDEX "Run_datasetId_idx" ON "Run"("datasetId");

-- CreateIndex
CREATE INDEX "Run_annotationSetId_idx" ON "Run"("annotationSetId");

-- CreateIndex
CREATE INDEX "RunStage_stageId_idx" ON "RunStage"("stageId");

-- CreateIndex
CREATE INDEX "Task_status_idx" ON "Task"("status");

-- CreateIndex
CREATE INDEX "Task_parentId_idx" ON "Task"("parentId");

-- CreateIndex
CREATE UNIQUE INDEX "Token_name_key" ON "Token"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Token_digest_key" ON "Token"("digest");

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

-- AddForeignKey
ALTER TABLE "Dataset" ADD CONSTRAINT "Dataset_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sample" ADD CONSTRAINT "Sample_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attribute" ADD CONSTRAINT "Attribute_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DatasetRow" ADD CONSTRAINT "DatasetRow_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatrixBlock" ADD CONSTRAINT "MatrixBlock_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneSubset" ADD CONSTRAINT "GeneSubset_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Classification" ADD CONSTRAINT "Classification_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_runId_classification_fkey" FOREIGN KEY ("runId", "classification") REFERENCES "Classification"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StoredForest" ADD CONSTRAINT "StoredForest_runId_classification_fkey" FOREIGN KEY ("runId", "classification") REFERENCES "Classification"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneImportance" ADD CONSTRAINT "GeneImportance_runId_classification_fkey" FOREIGN KEY ("runId", "classification") REFERENCES "Classification"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermImportance" ADD CONSTRAINT "TermImportance_runId_classification_fkey" FOREIGN KEY ("runId", "classification") REFERENCES "Classification"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermImportance" ADD CONSTRAINT "TermImportance_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TuningTrial" ADD CONSTRAINT "TuningTrial_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SamplePrediction" ADD CONSTRAINT "SamplePrediction_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_id_fkey" FOREIGN KEY ("id") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UploadChunk" ADD CONSTRAINT "UploadChunk_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TmmFactors" ADD CONSTRAINT "TmmFactors_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Term" ADD CONSTRAINT "Term_ontologyId_fkey" FOREIGN KEY ("ontologyId") REFERENCES "Ontology"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermRelation" ADD CONSTRAINT "TermRelation_childId_fkey" FOREIGN KEY ("childId") REFERENCES "Term"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermRelation" ADD CONSTRAINT "TermRelation_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Term"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AnnotationSet" ADD CONSTRAINT "AnnotationSet_ontologyId_fkey" FOREIGN KEY ("ontologyId") REFERENCES "Ontology"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Gene" ADD CONSTRAINT "Gene_annotationSetId_fkey" FOREIGN KEY ("annotationSetId") REFERENCES "AnnotationSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneIdentifier" ADD CONSTRAINT "GeneIdentifier_geneId_fkey" FOREIGN KEY ("geneId") REFERENCES "Gene"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Annotation" ADD CONSTRAINT "Annotation_geneId_fkey" FOREIGN KEY ("geneId") REFERENCES "Gene"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Annotation" ADD CONSTRAINT "Annotation_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CollectionSet" ADD CONSTRAINT "CollectionSet_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ResultSummary" ADD CONSTRAINT "ResultSummary_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ResultRow" ADD CONSTRAINT "ResultRow_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ResultRow" ADD CONSTRAINT "ResultRow_geneId_fkey" FOREIGN KEY ("geneId") REFERENCES "Gene"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneSet" ADD CONSTRAINT "GeneSet_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RowExclusion" ADD CONSTRAINT "RowExclusion_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneClass" ADD CONSTRAINT "GeneClass_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneClass" ADD CONSTRAINT "GeneClass_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Subclass" ADD CONSTRAINT "Subclass_runId_classPosition_fkey" FOREIGN KEY ("runId", "classPosition") REFERENCES "GeneClass"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Bicluster" ADD CONSTRAINT "Bicluster_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GeneTest" ADD CONSTRAINT "GeneTest_runId_position_fkey" FOREIGN KEY ("runId", "position") REFERENCES "ResultRow"("runId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermTest" ADD CONSTRAINT "TermTest_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermTest" ADD CONSTRAINT "TermTest_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermTest" ADD CONSTRAINT "TermTest_setId_fkey" FOREIGN KEY ("setId") REFERENCES "CollectionSet"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SampleQuality" ADD CONSTRAINT "SampleQuality_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_id_fkey" FOREIGN KEY ("id") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_annotationSetId_fkey" FOREIGN KEY ("annotationSetId") REFERENCES "AnnotationSet"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunStage" ADD CONSTRAINT "RunStage_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunStage" ADD CONSTRAINT "RunStage_stageId_fkey" FOREIGN KEY ("stageId") REFERENCES "Run"("id") ON DELETE NO ACTION ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunRecord" ADD CONSTRAINT "RunRecord_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PartChunk" ADD CONSTRAINT "PartChunk_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Uncompressed, so that one row can be cut from a block without reading the rest.
ALTER TABLE "MatrixBlock" ALTER COLUMN "values" SET STORAGE EXTERNAL;
ALTER TABLE "UploadChunk" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;
ALTER TABLE "StoredForest" ALTER COLUMN "bins" SET STORAGE EXTERNAL;
-- Serialized arrays compress little and slowly.
ALTER TABLE "PartChunk" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;

-- Tells waiting clients, in any process, which task changed.
CREATE FUNCTION notify_task_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' OR (OLD.status, OLD.progress, OLD.step) IS DISTINCT FROM (NEW.status, NEW.progress, NEW.step) THEN
        PERFORM pg_notify('task_changed', OLD.id::text);
    END IF;
    RETURN NULL;
END
$$;
CREATE TRIGGER task_changed AFTER UPDATE OR DELETE ON "Task" FOR EACH ROW EXECUTE FUNCTION notify_task_changed();

-- Leads from a gene to its rows in every dataset; see findGeneRows.ts.
CREATE FUNCTION name_parts(label text, identifiers text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN string_to_array(translate(lower(coalesce(nullif(array_to_string(identifiers, ' '), ''), label)), '|;/._-', '      '), ' ');
END
$$;
CREATE INDEX "DatasetRow_name_parts_idx" ON "DatasetRow" USING GIN (name_parts(label, identifiers));

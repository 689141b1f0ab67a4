// What resolvers return and receive for each GraphQL type, named after it. The rest are plain objects of its fields.
import type { BiclusteringSummary } from '../../analyses/biclustering/BiclusteringSummary.js';
import type { Explanation } from '../../analyses/classification/explainSample.js';
import type { ListedRow, PublicGeneSet } from '../../analyses/common/geneSets.js';
import type { Accounting } from '../../analyses/common/summaries.js';
import type { DifferentialExpressionSummary } from '../../analyses/differentialExpression/DifferentialExpressionSummary.js';
import type { EnrichmentSummary } from '../../analyses/enrichment/EnrichmentSummary.js';
import type { ListedTermTest } from '../../analyses/enrichment/termTestList.js';
import type { GeneSelectionSummary } from '../../analyses/geneSelection/GeneSelectionSummary.js';
import type { Design } from '../../analyses/groups/Design.js';
import type { PreclusteringSummary } from '../../analyses/preclustering/savePreclustering.js';
import type { QualitySummary } from '../../analyses/quality/quality.js';
import type { StoredAttribute } from '../../catalog/samples/SampleTable.js';
import type * as Stored from '../../generated/prisma/client.js';
import type { Deletion } from '../../runs/deletion.js';
import type { StoredImport, StoredRun } from '../../runs/taskLists.js';

export type Result<Summary> = Summary & { runId: number };

export type OntologyModel = Stored.Ontology;
export type AnnotationSetModel = Stored.AnnotationSet;
export type TermModel = Stored.Term;
export type RelatedTermModel = { relation: Stored.Relation; termId: number };
export type GeneModel = Stored.Gene;
export type AnnotationModel = Stored.Annotation;
export type CollectionModel = Stored.Collection;
export type CollectionSetModel = Stored.CollectionSet;

export type StudyModel = Stored.Study;
export type DatasetModel = Stored.Dataset;
export type SampleModel = Stored.Sample;
export type AttributeModel = StoredAttribute;
export type DeletionModel = Deletion;

export type ImportModel = StoredImport;
export type RunModel = StoredRun;
export type ProvenanceModel = StoredRun & Omit<Stored.RunRecord, 'plan' | 'methods'>;

export type RowModel = ListedRow & { values?: number[] };
export type GeneSetModel = PublicGeneSet;
export type AccountingModel = Accounting;
export type ExclusionModel = Result<Accounting['exclusions'][number]>;
export type DesignModel = Design;

export type QualityModel = Result<QualitySummary>;
export type SampleQualityModel = Stored.SampleQuality;
export type PreclusteringModel = Result<PreclusteringSummary>;
export type GeneClassModel = Stored.GeneClass;
export type SubclassModel = Stored.Subclass;
export type BiclusteringModel = Result<BiclusteringSummary>;
export type BiclusterModel = Stored.Bicluster;
export type DifferentialExpressionModel = Result<DifferentialExpressionSummary>;
export type GeneTestModel = Stored.GeneTest & Stored.ResultRow;
export type EnrichmentModel = Result<EnrichmentSummary>;
export type TermTestModel = ListedTermTest;
export type SetTestModel = ListedTermTest;
export type ClassificationModel = Stored.Classification;
export type GeneImportanceModel = Stored.GeneImportance;
export type TermImportanceModel = Stored.TermImportance;
export type ExplanationModel = Explanation;
export type GeneContributionModel = Result<Explanation['genes'][number]>;
export type TermContributionModel = { termId: number; values: number[] };
export type PredictionModel = Stored.Prediction;
export type SplitModel = { runId: number; number: number; repeat: number; training: number[]; test: number[] };
export type GeneSelectionModel = Result<GeneSelectionSummary>;
export type GeneSubsetModel = Stored.GeneSubset;

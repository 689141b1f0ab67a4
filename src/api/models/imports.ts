import type { Resolution, ResolutionEntry } from '../../catalog/genes/describeResolution.js';
import type { DatasetPreview } from '../../catalog/import/previewDataset.js';

export type DatasetPreviewModel = DatasetPreview;
export type ResolutionModel = Resolution;
export type ResolutionEntryModel = ResolutionEntry;

import { publicId } from '../../base/publicIds.js';
import { annotationDownloads } from '../../downloads/annotationDownloads.js';
import { collectionDownloads, datasetDownloads } from '../../downloads/catalogDownloads.js';
import type { Resolvers } from '../../generated/graphql.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { idOf } from '../../resolving/fields.js';
import { runDownloads } from '../exports/runDownloads.js';
import { FIGURE_FORMATS, listFigures } from '../figures/drawOnThread.js';

export const exportResolvers: Resolvers = {
  Run: {
    async downloads(run, _, { batches }) {
      const dataset = run.datasetId === null ? null : await batches.row('Dataset', { id: run.datasetId });
      return runDownloads(run, dataset).map((download) => ({ ...download, owner: publicId('run', run.id) }));
    },
    async figures(run, { choices }, context, { schema }) {
      if (run.status !== 'SUCCEEDED') return [];
      context.budget.countDrawing();
      const owner = publicId('run', run.id);
      const figures = await listFigures({ runId: owner, choices }, { schema, context });
      return figures.map((figure) => ({ ...figure, owner, formats: [...FIGURE_FORMATS] }));
    },
  },
  Dataset: { downloads: downloadsField(datasetDownloads, idOf('dataset')) },
  AnnotationSet: { downloads: downloadsField(annotationDownloads, idOf('annotations')) },
  Collection: { downloads: downloadsField(collectionDownloads, idOf('collection')) },
  Download: {
    url({ owner, name, formats, file = { name, search: '' } }, args) {
      const format = args.format ?? formats[0];
      return formats.includes(format) ? `/exports/${owner}/${file.name}.${format.toLowerCase()}${file.search}` : null;
    },
  },
};

import { annotationDownloads } from '../../analyses/downloads/annotationDownloads.js';
import { biclusterDownloads } from '../../analyses/downloads/biclusteringDownloads.js';
import { collectionDownloads, datasetDownloads } from '../../analyses/downloads/catalogDownloads.js';
import type { Download } from '../../analyses/downloads/Download.js';
import { subsetDownloads } from '../../analyses/downloads/forestDownloads.js';
import { subclassDownloads } from '../../analyses/downloads/preclusteringDownloads.js';
import { runDownloads } from '../../analyses/downloads/runDownloads.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { DownloadModel } from '../models/exports.js';
import { idOf, positionedId } from './fields.js';

function downloads<Owner>(
  downloadsOf: (owner: Owner) => Download[],
  publicIdOf: (owner: NoInfer<Owner>) => string,
): { downloads: (owner: Owner) => DownloadModel[] } {
  return { downloads: (owner) => downloadsOf(owner).map((download) => ({ ...download, owner: publicIdOf(owner) })) };
}

export const exportResolvers: Resolvers = {
  Run: downloads(runDownloads, idOf('run')),
  Dataset: downloads(datasetDownloads, idOf('dataset')),
  AnnotationSet: downloads(annotationDownloads, idOf('annotations')),
  Collection: downloads(collectionDownloads, idOf('collection')),
  Subclass: downloads(subclassDownloads, positionedId('subclass')),
  Bicluster: downloads(biclusterDownloads, positionedId('bicluster')),
  GeneSubset: downloads(subsetDownloads, positionedId('subset')),
  Download: {
    url({ owner, name, formats }, args) {
      const format = args.format ?? formats[0];
      return formats.includes(format) ? `/exports/${owner}/${name}.${format.toLowerCase()}` : null;
    },
  },
};

import { slug } from './addresses.js';

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const fileStem = (title: string): string => slug(title).replace(/^-|-$/g, '') || 'ontomics';

export function fileName(title: string, extension: string): string {
  return `${fileStem(title)}.${extension}`;
}

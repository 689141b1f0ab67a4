import { slug } from './addresses.js';

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function fileName(title: string, extension: string): string {
  return `${slug(title).replace(/^-|-$/g, '') || 'ontomics'}.${extension}`;
}

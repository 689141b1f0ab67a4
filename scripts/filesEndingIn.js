import { readdirSync } from 'node:fs';

/** Their paths, at any depth. */
export function filesEndingIn(ending, folders) {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((path) => path.endsWith(ending))
      .sort()
      .map((path) => `${folder}/${path}`),
  );
}

import { quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';

/** `placeOf` tells where a sample's name stands, if the format has lines. */
export function refuseDuplicateSamples(
  file: InputFile,
  sampleNames: readonly string[],
  placeOf: (index: number) => { line?: number; column?: number } = () => ({}),
): void {
  const seen = new Map<string, number>();
  for (const [index, name] of sampleNames.entries()) {
    const earlier = seen.get(name);
    if (earlier !== undefined) {
      const { line, column } = placeOf(earlier);
      const where = line ? `is also in ${column ? `column ${column}` : `line ${line}`}` : 'occurs twice';
      throw new FormatError(
        file,
        `The sample name ${quote(name)} ${where}. Give each sample a name of its own.`,
        placeOf(index),
      );
    }
    seen.set(name, index);
  }
}

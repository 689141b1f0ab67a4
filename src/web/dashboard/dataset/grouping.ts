import { useMemo } from 'react';
import { extent } from '../figures/extent.js';
import type { Legend } from '../figures/legend.js';
import { levelColours, type Palette, ramp } from '../figures/palette.js';
import type { SheetAttributeFragment as Attribute } from '../generated/operations.js';
import type { PickerProps } from '../parts/Picker.js';
import { usePicker } from '../parts/usePicker.js';
import { useSheet } from './useSheet.js';

/** An attribute as a way to group or colour samples. */
export interface Grouping {
  name: string;
  numeric: boolean;
  ordered: boolean;
  levels: string[];
  levelOf: Map<string, string | null>;
}

const MOST_SWATCHES = 24;

/** The attributes that could be groups, those with the fewest levels first; batches and the subject come last. */
export function likelyGroups<Candidate extends Pick<Attribute, 'name' | 'levels'>>(
  attributes: Candidate[],
  subject: string | null,
): Candidate[] {
  const isNuisance = ({ name }: Candidate): number =>
    Number(name === subject || /batch|sex|gender|lane|replicate/i.test(name));
  return attributes
    .filter(({ levels }) => levels.length > 1 && levels.some(({ sampleCount }) => sampleCount > 1))
    .sort((a, b) => isNuisance(a) - isNuisance(b) || a.levels.length - b.levels.length);
}

/** A choice among a dataset's attributes that is part of the address. It starts at `usual`, or the likeliest; '' is none. */
export function useGrouping(
  dataset: string,
  { parameter, usual }: { parameter: string; usual?: string },
): { grouping: Grouping | null; choice: PickerProps<string> } {
  const { attributes, subject, sampleNames } = useSheet(dataset);
  const options = new Map([['', 'Nothing'], ...attributes.map(({ name }) => [name, name] as const)]);
  const choice = usePicker(parameter, options, usual ?? likelyGroups(attributes, subject)[0]?.name);
  const attribute = attributes.find(({ name }) => name === choice.value);
  const grouping = useMemo(() => {
    if (!attribute) return null;
    const { name, kind, levels, values } = attribute;
    const levelOf = new Map(sampleNames.map((sample, index) => [sample, values[index]]));
    return {
      name,
      numeric: kind === 'NUMERIC',
      ordered: kind !== 'TEXT',
      levels: levels.map(({ value }) => value),
      levelOf,
    };
  }, [attribute, sampleNames]);
  return { grouping, choice };
}

export function colouring(
  grouping: Grouping | null,
  palette: Palette,
): { colourOf: (sample: string) => string; legend: Legend } {
  if (!grouping) return { colourOf: () => palette.primary, legend: { swatches: [] } };
  const { name: title, levels, levelOf } = grouping;
  const isQuantity = grouping.numeric && levels.length > palette.categories.length;
  const domain = extent(levels.map(Number));
  const colours = isQuantity
    ? levels.map(Number).map(ramp(palette.sequential, domain))
    : levelColours(palette, levels.length);
  const byLevel = new Map<unknown, string>(levels.map((level, index) => [level, colours[index]]));

  const swatches = levels.slice(0, MOST_SWATCHES).map((label, index) => ({ label, colour: colours[index] }));
  if (levels.length > MOST_SWATCHES)
    swatches.push({ label: `and ${levels.length - MOST_SWATCHES} more`, colour: 'none' });
  if ([...levelOf.values()].includes(null)) swatches.push({ label: 'No value', colour: palette.faint });
  return {
    colourOf: (sample) => byLevel.get(levelOf.get(sample)) ?? palette.faint,
    legend: isQuantity ? { title, stops: palette.sequential, domain } : { title, swatches },
  };
}

/** The attribute that makes a dataset a time course, if any. */
export function timeOf({ attributes }: { attributes: Attribute[] }): string | undefined {
  return attributes.find(
    ({ name, levels }) => /time|hour|day|week|minute|stage/i.test(name) && levels.length >= 3 && levels.length <= 50,
  )?.name;
}

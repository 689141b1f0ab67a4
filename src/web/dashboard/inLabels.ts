/** What the forms call the API's fields and the command line's options that the server's advice names. */
const LABELS: Partial<Record<string, string>> = {
  adjustFor: 'Adjust for',
  after: 'Newer annotations',
  attribute: 'Groups by',
  before: 'Older annotations',
  chanceRounds: 'Rounds for the chance level',
  count: 'Biclusters to look for',
  first: 'First run',
  geneThreshold: 'Gene threshold',
  maxClusters: 'Most subclasses',
  maxGenes: 'Largest class',
  maxMissing: 'Missing values allowed',
  maxPanelGenes: 'Largest panel',
  maxSelectedFraction: 'Largest share selected',
  maxTermSize: 'Largest term',
  minGenes: 'Smallest class',
  minTermSize: 'Smallest term',
  normalization: 'Library sizes',
  regulation: 'Direction',
  second: 'Second run',
  standardizeGenes: 'Standardise each gene',
  testFraction: 'Share held out',
  topVariable: 'Most variable rows',
  universe: 'Background genes',
  universeFrom: 'Background',
  '--encoding': 'Text encoding',
  '--label-column': 'Column of genes',
  '--sample-columns': 'Columns',
  '--samples-in-rows': 'Samples are in rows',
  '--set-aside': 'Columns to set aside',
  '--table': 'Table',
  '--taxon': 'Taxon',
  '--values': 'The values are',
};

/** A quotation; a field with or without a value; the option of a file, which is dropped on the page; any other option. */
const ADVICE = /"[^"]*"|`(\w+)(?:: (\w+))?`| with --(probes|samples)(?![\w-])|(?<= )--[a-z-]+/g;

function labelOf(field: string): string {
  const words = field.replace(/[A-Z]/g, ' $&').toLowerCase();
  return `“${LABELS[field] ?? words[0].toUpperCase() + words.slice(1)}”`;
}

/** The server's advice in the page's own words. What it quotes is a user's text, and stays. */
export function inLabels(advice: string): string {
  return advice.replace(ADVICE, (text, field?: string, value?: string, file?: string) => {
    if (file) return ' as a further file';
    if (!field) return LABELS[text] ? `“${LABELS[text]}”` : text;
    return labelOf(field) + (value && value !== 'true' ? ` (${value.toLowerCase().replaceAll('_', ' ')})` : '');
  });
}

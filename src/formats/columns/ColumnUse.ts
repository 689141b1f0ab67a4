/** What a column is taken for, as a preview or a refusal shows it. */
export interface ColumnUse {
  name: string;
  role: 'LABELS' | 'VALUES' | 'SET_ASIDE' | 'DOUBTFUL';
}

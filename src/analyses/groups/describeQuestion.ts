// A question in words, and as R's formula.
import { type Groups, isSigned } from './Groups.js';
import { subjectUseOf } from './Observations.js';

const rounded = (value: number): string => String(Number(value.toPrecision(3)));

function describeWeights(levels: readonly string[], weights: readonly number[]): string {
  const terms = (sign: number): string[] =>
    weights.flatMap((weight, group) => {
      const factor = rounded(sign * weight);
      return sign * weight > 0 ? (factor === '1' ? '' : `${factor} × `) + levels[group] : [];
    });
  return [terms(1).join(' + '), ...terms(-1)].join(' − ');
}

/** What a positive fold change stands for; null for several coefficients. */
export function describeEffect(groups: Groups): string | null {
  const { attribute, levels, question } = groups;
  if (!isSigned(groups)) return null;
  if (question?.kind === 'WEIGHTS') return describeWeights(levels, question.weights);
  if (question?.kind === 'TREND') return `each unit of ${attribute}`;
  const difference = `${levels[1]} against ${levels[0]}`;
  return question ? `${difference}, in ${question.levels[1]} more than in ${question.levels[0]}` : difference;
}

/** What each gene is asked, as a clause that follows "whether". */
export function describeQuestion(groups: Groups): string {
  const { attribute, levels, question, threshold } = groups;
  const size = threshold ? ` by more than ${rounded(2 ** threshold)}-fold` : '';
  const between =
    levels.length === 2 ? `${levels[1]} and ${levels[0]}` : `the ${levels.length} levels of "${attribute}"`;
  switch (question?.kind) {
    case 'WEIGHTS':
      return `expression changes${size} in ${describeWeights(levels, question.weights)}`;
    case 'INTERACTION':
      return `the difference between ${between} changes${size} with "${question.attribute}"`;
    case 'TREND':
      return question.degrees === 1
        ? `expression rises or falls in a straight line with "${attribute}"${size && `,${size} a unit`}`
        : `expression changes with "${attribute}" along a smooth curve (a natural spline of ${question.degrees} degrees)`;
    default:
      return `expression differs${size} between ${between}`;
  }
}

const RESERVED = /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_\w+_)$/;

/** A name that R's formulas take for each attribute of the design. */
export function variableNames({ attribute, subject, covariates, question }: Groups): Map<string | null, string> {
  const crossed = question?.kind === 'INTERACTION' ? question.attribute : null;
  const names = new Map<string | null, string>();
  for (const name of new Set([attribute, crossed, subject, ...covariates.map((covariate) => covariate.name)])) {
    if (name === null) continue;
    let plain = name.replace(/[^\w.]+/g, '.').replace(/^(?![a-z])/i, 'X');
    while (RESERVED.test(plain) || [...names.values()].includes(plain)) plain += '.';
    names.set(name, plain);
  }
  return names;
}

/** The tested term comes last, apart from the groups whose means are weighted. */
export function modelFormula(groups: Groups): string {
  const { attribute, subject, covariates, question } = groups;
  const names = variableNames(groups);
  const varying = covariates
    .filter(({ values }) => values.some((value) => value !== values[0]))
    .map(({ name }) => name);
  const adjusted = [...new Set([...(subjectUseOf(groups) === 'COVARIATE' ? [subject] : []), ...varying])].map((name) =>
    names.get(name),
  );
  const group = names.get(attribute)!;
  if (question?.kind === 'WEIGHTS') return `~ ${[0, group, ...adjusted].join(' + ')}`;
  const tested =
    question?.kind === 'INTERACTION'
      ? `${group} * ${names.get(question.attribute)}`
      : question && question.degrees > 1
        ? `ns(${group}, df = ${question.degrees})`
        : group;
  return `~ ${[...adjusted, tested].join(' + ')}`;
}

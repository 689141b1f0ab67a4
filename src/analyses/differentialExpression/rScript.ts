// An R script that repeats a gene test with edgeR and limma, from the run's own downloads.
import { publicId } from '../../base/publicIds.js';
import { usesTmm } from '../../catalog/matrix/MatrixPlan.js';
import { attributeCells } from '../../downloads/catalogDownloads.js';
import { defuse } from '../../formats/write/cellText.js';
import type { UsedAttribute } from '../../generated/graphql.js';
import { modelFormula, variableNames } from '../groups/describeQuestion.js';
import { coefficientCount } from '../groups/Groups.js';
import { Observations } from '../groups/Observations.js';
import { CHANGED } from './CountTest.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';

/** A user's text as R source, spelt as a download spells it. Nothing but printable ASCII is left of it. */
function literal(text: string): string {
  const escape = (character: string): string => `\\U{${character.codePointAt(0)!.toString(16)}}`;
  return `"${defuse(text)
    .replace(/["\\]/g, '\\$&')
    .replace(/[^ -~]/gu, escape)}"`;
}

const column = (name: string): string => `sheet[[${literal(name)}]]`;

interface Scripted extends DifferentialExpressionPlan {
  attributes: UsedAttribute[];
  observations: Observations;
}

/** Each attribute of the design as a variable of `samples`. */
function variables({ groups, attributes }: Scripted): string[] {
  const { question } = groups;
  const inOrder = (name: string, levels: string[]): string => {
    const attribute = attributes.find((used) => used.name === name)!;
    const cells = attributeCells(attribute);
    const texts = levels.map((level) => literal(String(cells[attribute.values.indexOf(level)])));
    return `factor(${column(name)}, c(${texts.join(', ')}))`;
  };
  const valueOf = (name: string): string => {
    if (name === groups.attribute && question?.kind !== 'TREND') return inOrder(name, groups.levels);
    if (question?.kind === 'INTERACTION' && name === question.attribute) return inOrder(name, question.levels);
    if (name === groups.subject) return `factor(ifelse(is.na(${column(name)}), sheet[[1]], ${column(name)}))`;
    const isFactor = groups.covariates.some((covariate) => covariate.name === name && covariate.kind !== 'NUMERIC');
    return `${isFactor ? 'factor' : 'as.numeric'}(${column(name)})`;
  };
  const definitions = [...variableNames(groups)].map(([name, variable]) => `  ${variable} = ${valueOf(name!)}`);
  return [`samples <- data.frame(\n${definitions.join(',\n')})`];
}

/** Joins the samples of a subject that the test counts as one observation. */
function joining({ groups, observations }: Scripted, values: string[]): string[] {
  if (observations.members.length === groups.groupOf.length) return [];
  const names = variableNames(groups);
  const varying = groups.covariates.filter((covariate) => !observations.haveOneValueOf(covariate));
  const keys = [...names].filter(([name]) => !varying.some((covariate) => covariate.name === name));
  const averaged = varying.map(({ name }) => names.get(name)!);
  return [
    '',
    `# A subject's samples of one group are ${groups.summed ? 'added up' : 'averaged'}.`,
    `key <- with(samples, paste(${keys.map(([, variable]) => variable).join(', ')}, sep = "\\t"))`,
    'add <- function(x) rowsum(x, key, reorder = FALSE, na.rm = TRUE)',
    'average <- function(x) add(x) / add(1 * !is.na(x))',
    ...values,
    'joined <- samples[!duplicated(key), ]',
    ...averaged.map((name) => `joined$${name} <- average(model.matrix(~${name}, samples)[, -1, drop = FALSE])`),
    'samples <- joined',
  ];
}

function model({ groups, choice }: Scripted): string[] {
  const { question } = groups;
  if (choice.test === 'KRUSKAL_WALLIS') return [];
  const weights = question?.kind === 'WEIGHTS' && question.weights;
  return [
    '',
    `design <- model.matrix(${modelFormula(groups)}, samples)`,
    'design <- design[, with(qr(design), pivot[seq_len(rank)]), drop = FALSE] # without redundant columns',
    ...(weights
      ? [
          '# The contrast becomes a coefficient, since contrasts.fit is approximate with weights or missing values.',
          `contrast <- c(${weights.join(', ')}, rep(0, ncol(design) - ${weights.length}))`,
          'design <- contrastAsCoef(design, contrast, first = FALSE)$design',
        ]
      : []),
    `tested <- tail(seq_len(ncol(design)), ${coefficientCount(groups)})`,
  ];
}

/** Defines `test`, which takes log values, or a DGEList for voom. */
function test({ matrix, groups, choice }: Scripted): string[] {
  if (choice.test === 'KRUSKAL_WALLIS') {
    return [
      'test <- function(y, rows = TRUE, lfc = 0) {',
      ...(usesTmm(matrix) ? ['  y <- log2(cpm(y) + 1)'] : []),
      `  p <- apply(y[rows, , drop = FALSE], 1, function(x) kruskal.test(x, samples$${variableNames(groups).get(groups.attribute)})$p.value)`,
      '  data.frame(P.Value = p, adj.P.Val = p.adjust(p, "BH"))',
      '}',
    ];
  }
  const trend = matrix.normalization === 'CPM' ? ', trend = TRUE' : '';
  const moderated = `topTable(eBayes(fit${trend}), tested, Inf, sort.by = "none")`;
  return [
    'test <- function(y, rows = TRUE, lfc = 0) {',
    `  fit <- lmFit(${usesTmm(matrix) ? 'voom(y, design)[rows, ]' : 'y[rows, , drop = FALSE]'}, design)`,
    ...(groups.threshold
      ? [`  if (lfc > 0) return(topTreat(treat(fit, lfc = lfc${trend}), tested, number = Inf, sort.by = "none"))`]
      : []),
    `  ${moderated}`,
    '}',
  ];
}

function normalization({ matrix, groups }: Scripted): string[] {
  if (matrix.normalization === 'CPM') return ['y <- log2(cpm(y, lib.size = sizes) + 1)'];
  if (!usesTmm(matrix)) return [];
  const { question } = groups;
  const names = variableNames(groups);
  const group = `samples$${names.get(groups.attribute)}`;
  const filter =
    question?.kind === 'TREND'
      ? `design = model.matrix(~ ns(${group}, df = ${question.degrees}))`
      : `group = ${question?.kind === 'INTERACTION' ? `interaction(${group}, samples$${names.get(question.attribute)})` : group}`;
  const secondPass = [
    `# TMM again, without the genes that look changed: those with q < ${CHANGED.adjusted}, but from ${100 * CHANGED.least}% to ${100 * CHANGED.most}% of all.`,
    'first <- na.omit(test(y))',
    `count <- floor(min(max(sum(first$adj.P.Val < ${CHANGED.adjusted}), ${CHANGED.least} * nrow(first)), ${CHANGED.most} * nrow(first)))`,
    'changed <- rownames(y) %in% rownames(first)[order(first$P.Value)[seq_len(count)]]',
    'factors <- with(calcNormFactors(y[!changed, , keep.lib.sizes = FALSE])$samples, lib.size * norm.factors) / y$samples$lib.size',
    'y$samples$norm.factors <- factors / exp(mean(log(factors)))',
  ];
  return [
    'y <- DGEList(y, lib.size = sizes)',
    `y <- calcNormFactors(y[filterByExpr(y, ${filter}), , keep.lib.sizes = FALSE])`,
    ...(matrix.normalization === 'TWO_PASS_TMM' ? secondPass : []),
  ];
}

export function rScript(runId: number, plan: DifferentialExpressionPlan, attributes: UsedAttribute[]): string {
  const { matrix, groups } = plan;
  const scripted = { ...plan, attributes, observations: new Observations(groups) };
  const [values, sheet] = matrix.normalization ? ['counts', 'samples'] : ['matrix', 'design'];
  const lines = [
    `# Repeats the gene test of ${publicId('run', runId)} with edgeR and limma. Run it in the folder that this command fills:`,
    `#   ontomics export ${publicId('run', runId)} --all FOLDER`,
    'suppressMessages({ library(edgeR); library(splines) })',
    'read <- function(file) read.delim(file, colClasses = "character", check.names = FALSE, encoding = "UTF-8")',
    `sheet <- read("${sheet}.tsv")`,
    `values <- read("${values}.tsv")`,
    'y <- do.call(cbind, lapply(tail(as.list(values), nrow(sheet)), as.numeric))',
    'rownames(y) <- make.unique(values[[1]])',
    ...(matrix.normalization
      ? ['sizes <- as.numeric(sheet[[ncol(sheet)]]) # the reads in all rows of the dataset']
      : []),
    ...variables(scripted),
    ...joining(
      scripted,
      matrix.normalization ? ['y <- t(add(t(y)))', 'sizes <- c(add(sizes))'] : ['y <- t(average(t(y)))'],
    ),
    ...model(scripted),
    '',
    ...test(scripted),
    ...normalization(scripted),
    '',
    '# The stored table says which rows were asked for, and what Ontomics found.',
    'stored <- read("tests.tsv")',
    `result <- test(y, values[[1]][match(rownames(y), make.unique(values[[1]]))] %in% stored$label${groups.threshold ? `, ${groups.threshold}` : ''})`,
    'write.table(cbind(label = rownames(result), result), "reproduced.tsv", sep = "\\t", row.names = FALSE)',
    'difference <- max(abs(sort(result$P.Value) / sort(as.numeric(stored$p)) - 1), na.rm = TRUE)',
    'cat(nrow(result), "rows; p differs from the stored one by a share of at most", format(difference, digits = 2), "\\n")',
  ];
  return `${lines.join('\n')}\n`;
}

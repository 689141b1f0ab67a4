# limma's fry and cameraPR for the terms of one aspect, from a gene test's exported values.
# Arguments: the folder of its downloads, the GMT file of the terms, the aspect's root, and the model, whose last column is tested.
suppressMessages({ library(limma); library(edgeR) })
arguments <- commandArgs(trailingOnly = TRUE)
read <- function(name) read.delim(file.path(arguments[1], name), check.names = FALSE, quote = "")
tests <- read("tests.tsv")
is_counts <- file.exists(file.path(arguments[1], "counts.tsv"))
sheet <- read(if (is_counts) "samples.tsv" else "design.tsv")
values <- read(if (is_counts) "counts.tsv" else "matrix.tsv")
design <- model.matrix(as.formula(arguments[4]), sheet)
y <- as.matrix(values[sheet$sample])
rownames(y) <- values$label
if (is_counts) {
  y <- DGEList(y, lib.size = sheet$reads)
  y <- voom(calcNormFactors(y[rownames(y) %in% tests$label, , keep.lib.sizes = FALSE]), design)
}
symbols <- tests$symbol[match(rownames(y), tests$label)]
lines <- strsplit(readLines(arguments[2]), "\t")
sets <- setNames(lapply(lines, tail, -2), sapply(lines, `[`, 1))
universe <- symbols %in% sets[[arguments[3]]]
# Symbols that two genes share would blur the sets.
stopifnot(!anyDuplicated(symbols[universe]))
sets <- sets[lengths(sets) >= 10]
own <- fry(y, ids2indices(sets, symbols), design, sort = "none")
fit <- eBayes(lmFit(y, design))
scores <- zscoreT(fit$t[, ncol(design)], fit$df.total)
within <- Filter(function(set) length(set) > 1 && length(set) < sum(universe), ids2indices(sets, symbols[universe]))
others <- cameraPR(scores[universe], within, inter.gene.cor = 0, sort = FALSE)
result <- cbind(term = rownames(others), own[rownames(others), c("NGenes", "Direction", "PValue")], competitive = others$PValue)
write.table(result, file.path(arguments[1], "shifts.tsv"), sep = "\t", quote = FALSE, row.names = FALSE)

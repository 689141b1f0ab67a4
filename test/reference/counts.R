# edgeR's and limma's usual workflow on one study, for counts.test.ts.
# Arguments: the study's name, the folder of the external data, and the table to write.
suppressMessages({ library(limma); library(edgeR) })
arguments <- commandArgs(trailingOnly = TRUE)
path <- function(...) file.path(arguments[2], ...)

test <- function(counts, group, design) {
  y <- DGEList(counts)
  y <- calcNormFactors(y[filterByExpr(y, group = group), , keep.lib.sizes = FALSE])
  coefficients <- grep("^group", colnames(design))
  table <- topTable(eBayes(lmFit(voom(y, design), design)), coef = coefficients, number = Inf)
  result <- data.frame(label = rownames(table), statistic = table[[if (length(coefficients) == 1) "t" else "F"]],
                       p = table$P.Value, q = table$adj.P.Val, mean = table$AveExpr)
  if (length(coefficients) == 1) {
    exact <- glmQLFTest(glmQLFit(estimateDisp(y, design), design), coef = coefficients)$table[result$label, ]
    result <- cbind(result, change = table$logFC, edgerChange = exact$logFC, edgerRank = rank(exact$PValue))
  }
  result
}
mammary <- function(chosen) {
  counts <- read.delim(path("mammary", "counts.tsv.gz"), row.names = 1, check.names = FALSE)
  sheet <- read.delim(path("mammary", "samples.tsv"), row.names = 1)
  both <- paste(sheet$CellType, sheet$Status)
  group <- factor(both[chosen(both)])
  test(as.matrix(counts[, rownames(sheet)[chosen(both)]]), group, model.matrix(~group))
}

studies <- list(
  airway = function() {
    counts <- as.matrix(read.csv(path("airway", "counts.csv.gz"), row.names = 1))
    sheet <- read.csv(path("airway", "samples.csv"), row.names = 1)[colnames(counts), ]
    group <- factor(sheet$dex)
    test(counts, group, model.matrix(~ sheet$celltype + group))
  },
  luminal = function() mammary(function(both) both %in% c("luminal lactate", "luminal pregnant")),
  sixGroups = function() mammary(function(both) rep(TRUE, length(both))),
  kang = function() {
    counts <- as.matrix(Matrix::readMM(path("kang", "matrix", "matrix.mtx.gz")))
    rownames(counts) <- read.delim(path("kang", "matrix", "features.tsv.gz"), header = FALSE)[[1]]
    cells <- read.csv(path("kang", "cells.csv"), row.names = 1)[readLines(path("kang", "matrix", "barcodes.tsv.gz")), ]
    chosen <- cells$celltype == "B cells"
    sums <- t(rowsum(t(counts[, chosen]), paste(cells$donor, cells$stim)[chosen]))
    group <- factor(sub(".* ", "", colnames(sums)))
    donor <- factor(sub(" .*", "", colnames(sums)))
    test(sums, group, model.matrix(~ donor + group))
  }
)
write.table(studies[[arguments[1]]](), arguments[3], sep = "\t", quote = FALSE, row.names = FALSE)

# What a user of R waits for once the data are loaded. Arguments: the folder of the external data, and a JSON file of two
# studies with their terms. Each is timed on its second run, as Ontomics is.
suppressMessages({ library(limma); library(edgeR) })
paths <- commandArgs(trailingOnly = TRUE)
timed <- function(work) { work(); system.time(work())[["elapsed"]] }

counts <- as.matrix(read.delim(file.path(paths[1], "mammary", "counts.tsv.gz"), row.names = 1, check.names = FALSE))
group <- factor(read.delim(file.path(paths[1], "mammary", "samples.tsv"), row.names = 1)[colnames(counts), "CellType"])
test_genes <- function() {
  y <- DGEList(counts)
  y <- calcNormFactors(y[filterByExpr(y, group = group), , keep.lib.sizes = FALSE])
  design <- model.matrix(~group)
  topTable(eBayes(lmFit(voom(y, design), design)), 2, Inf)
}

studies <- lapply(jsonlite::fromJSON(paths[2], simplifyDataFrame = FALSE), function(study) {
  c(study, list(sets = do.call(c, lapply(study$families, function(family) lapply(family$sets, `+`, 1)))))
})
compare <- function() for (study in studies) {
  design <- model.matrix(~ study$groupOf)
  topTable(eBayes(lmFit(study$values, design)), 2, Inf)
  fry(study$values, study$sets, design)
  camera(study$values, study$sets, design)
}
answer <- list(version = as.character(packageVersion("limma")), test = timed(test_genes), comparison = timed(compare))
cat(jsonlite::toJSON(answer, auto_unbox = TRUE), "\n")

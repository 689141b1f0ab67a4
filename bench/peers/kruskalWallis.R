# Kruskal-Wallis for a block of genes at a time. Dividing by the ranks' own sum of squares corrects for ties.
library(matrixStats)
paths <- commandArgs(trailingOnly = TRUE)
study <- jsonlite::fromJSON(paths[1])
n <- length(study$groupOf)
sizes <- tabulate(study$groupOf + 1)
block_genes <- 100

kruskal_wallis <- function(values) {
  ranks <- colRanks(values, ties.method = "average", preserveShape = TRUE)
  between <- colSums((rowsum(ranks, study$groupOf) - sizes * (n + 1) / 2)^2 / sizes)
  statistic <- between / colVars(ranks)
  cbind(statistic, pchisq(statistic, study$groups - 1, lower.tail = FALSE, log.p = TRUE) / log(10))
}

input <- file(paths[2], "rb")
results <- matrix(0, study$genes, 2)
seconds <- 0
for (genes in split(seq_len(study$genes), (seq_len(study$genes) - 1) %/% block_genes)) {
  values <- matrix(readBin(input, "double", n * length(genes)), n)
  time <- system.time(results[genes, ] <- kruskal_wallis(values), gcFirst = FALSE)
  seconds <- seconds + time[["user.self"]] + time[["sys.self"]]
}
answer <- list(
  peer = paste0("R ", getRversion(), ", matrixStats ", packageVersion("matrixStats")),
  seconds = seconds,
  statistic = I(results[, 1]),
  log10P = I(results[, 2])
)
cat(jsonlite::toJSON(answer, auto_unbox = TRUE, digits = NA), "\n")

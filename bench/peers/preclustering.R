# The best mixture of each class by mclust, over the models and numbers of components that Ontomics may choose from.
suppressMessages(library(mclust))
given <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE))
diagonal <- c("EII", "VII", "EEI", "VEI", "EVI", "VVI")
ellipsoidal <- c("EEE", "VEE", "EVE", "VVE", "EEV", "VEV", "EVV", "VVV")

best_bic <- function(genes) {
  x <- given$coordinates[genes + 1, ]
  models <- if (nrow(x) >= 5 * ncol(x)) c(diagonal, ellipsoidal) else diagonal
  most <- min(given$maxClusters, nrow(x) %/% given$minGenes)
  Mclust(x, G = seq_len(most), modelNames = models, verbose = FALSE)$bic
}

set.seed(1)
time <- system.time(bic <- vapply(given$classes$genes, best_bic, numeric(1)))
answer <- list(
  peer = paste("mclust", packageVersion("mclust")),
  seconds = time[["user.self"]] + time[["sys.self"]],
  bic = I(bic)
)
cat(jsonlite::toJSON(answer, auto_unbox = TRUE, digits = NA), "\n")

# WGCNA's modules at its defaults, of a matrix that is stored gene by gene as doubles. Prints each one's genes, from 0.
suppressMessages(library(WGCNA))
arguments <- commandArgs(trailingOnly = TRUE)
genes <- as.integer(arguments[2])
samples <- as.integer(arguments[3])
values <- matrix(readBin(arguments[1], "double", genes * samples), samples)
time <- system.time(found <- blockwiseModules(values, numericLabels = TRUE, verbose = 0))
labels <- setdiff(unique(found$colors), 0)
answer <- list(
  peer = paste("WGCNA", packageVersion("WGCNA")),
  seconds = time[["user.self"]] + time[["sys.self"]],
  modules = lapply(labels, function(label) I(unname(which(found$colors == label)) - 1L))
)
cat(jsonlite::toJSON(answer, auto_unbox = TRUE), "\n")

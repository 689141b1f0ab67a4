# Cheng and Church's biclusters, with the settings of their yeast experiment. Prints each one's rows, from 0.
suppressMessages(library(biclust))
values <- as.matrix(read.delim(commandArgs(trailingOnly = TRUE)[1], row.names = 1))
# BCCC stops at a missing value.
complete <- which(complete.cases(values))
set.seed(1)
time <- system.time(found <- biclust(values[complete, ], method = BCCC(), delta = 300, alpha = 1.2, number = 100))
rows <- vapply(seq_len(found@Number), function(at) toString(complete[found@RowxNumber[, at]] - 1L), "")
cat(sprintf(
  '{"peer": "biclust %s (Cheng-Church)", "seconds": %f, "geneSets": [%s]}\n',
  packageVersion("biclust"), time[["user.self"]] + time[["sys.self"]], toString(sprintf("[%s]", rows))
))

# DESeq2's usual table for the airway study. Arguments: the study's folder, and the table to write.
suppressMessages(library(DESeq2))
arguments <- commandArgs(trailingOnly = TRUE)
counts <- as.matrix(read.csv(file.path(arguments[1], "counts.csv.gz"), row.names = 1))
sheet <- read.csv(file.path(arguments[1], "samples.csv"), row.names = 1, stringsAsFactors = TRUE)[colnames(counts), ]
study <- DESeqDataSetFromMatrix(counts[rowSums(counts) >= 200, ], sheet, ~ celltype + dex)
write.csv(as.data.frame(results(DESeq(study, quiet = TRUE))), arguments[2])

# data.table reads a table on two threads. A gzipped one is unpacked by gzip, which is its fastest way.
library(data.table)
setDTthreads(2)
path <- commandArgs(trailingOnly = TRUE)[1]
read <- function() if (endsWith(path, ".gz")) fread(cmd = paste("gzip -dc", shQuote(path))) else fread(path)
seconds <- system.time(table <- read())[["elapsed"]]
answer <- list(peer = paste("data.table", packageVersion("data.table"), "fread"), seconds = seconds, rows = nrow(table))
cat(jsonlite::toJSON(answer, auto_unbox = TRUE), "\n")

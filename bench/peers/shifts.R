# limma's two tests of gene sets. Each aspect's camera has its own universe.
library(limma)
study <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE), simplifyDataFrame = FALSE)
design <- model.matrix(~ study$groupOf)
families <- lapply(study$families, function(family) {
  list(sets = lapply(family$sets, `+`, 1), within = lapply(family$sets, match, family$universe), universe = family$universe + 1)
})
score <- function(table) qnorm(table$PValue / 2, lower.tail = FALSE) * ifelse(table$Direction == "Up", 1, -1)
time <- system.time({
  own <- fry(study$values, do.call(c, lapply(families, `[[`, "sets")), design, sort = "none")
  others <- lapply(families, function(family) camera(study$values[family$universe, ], family$within, design, inter.gene.cor = 0, sort = FALSE))
})
answer <- list(
  peer = paste0("limma ", packageVersion("limma"), ", fry and camera"),
  seconds = time[["user.self"]] + time[["sys.self"]],
  own = score(own),
  competitive = unlist(lapply(others, score))
)
cat(jsonlite::toJSON(answer, auto_unbox = TRUE, digits = NA), "\n")

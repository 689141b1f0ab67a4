suppressMessages(library(GSVA))
paths <- commandArgs(trailingOnly = TRUE)
study <- jsonlite::fromJSON(paths[1])
values <- matrix(readBin(paths[2], "double", study$genes * study$samples), study$genes, byrow = TRUE,
                 dimnames = list(paste0("g", seq_len(study$genes) - 1), paste0("s", seq_len(study$samples))))
sets <- setNames(lapply(study$sets, function(genes) paste0("g", genes)), paste0("t", seq_along(study$sets)))
time <- system.time(scores <- if (exists("ssgseaParam")) {
  gsva(ssgseaParam(values, sets), verbose = FALSE)
} else {
  gsva(values, sets, method = "ssgsea", verbose = FALSE)
})
answer <- list(
  peer = paste0("GSVA ", packageVersion("GSVA"), ", ssGSEA"),
  seconds = time[["user.self"]] + time[["sys.self"]],
  scores = unname(scores[seq(1, nrow(scores), 50), ])
)
cat(jsonlite::toJSON(answer, auto_unbox = TRUE), "\n")

# limma's answer to each question of questions.test.ts, written from its own manual's recipes.
# Arguments: the folder of the data, and the folder to write a table for each question into.
suppressMessages({ library(limma); library(edgeR); library(splines) })
arguments <- commandArgs(trailingOnly = TRUE)
study <- function(folder, values, sheet = "samples.tsv", read = read.delim) {
  y <- as.matrix(read(file.path(arguments[1], folder, values), row.names = 1, check.names = FALSE))
  list(y = y, sheet = read(file.path(arguments[1], folder, sheet), row.names = 1)[colnames(y), ])
}
only <- function(data, kept) list(y = data$y[, kept], sheet = data$sheet[kept, ])

# `tested` matches the names of the coefficients. Counts are filtered by `group`, or without one by the model `filter`.
answer <- function(name, data, formula, tested, weights = NULL, lfc = 0, group = NULL, filter = NULL) {
  design <- model.matrix(formula, data$sheet)
  design <- design[, with(qr(design), pivot[seq_len(rank)])]
  if (!is.null(weights)) {
    contrast <- setNames(numeric(ncol(design)), colnames(design))
    contrast[names(weights)] <- weights
    design <- contrastAsCoef(design, cbind(asked = contrast))$design
  }
  y <- data$y
  if (!is.null(group) || !is.null(filter)) {
    kept <- filterByExpr(y, design = if (is.null(group)) model.matrix(filter, data$sheet), group = group)
    y <- voom(calcNormFactors(DGEList(y[kept, ])), design)
  }
  fit <- lmFit(y, design)
  coefficients <- grep(tested, colnames(design))
  table <- if (lfc > 0) topTreat(treat(fit, lfc = lfc), coefficients, number = Inf) else topTable(eBayes(fit), coefficients, Inf)
  result <- data.frame(label = rownames(table), p = table$P.Value)
  if (length(coefficients) == 1) result$change <- table$logFC
  write.table(result, file.path(arguments[2], name), sep = "\t", quote = FALSE, row.names = FALSE)
}

flu <- study("packaged/flu", "expression.tsv.gz")
flu$sheet$time <- factor(flu$sheet$Hours)
answer("symptoms by hours, with subjects", flu, ~ Subject + Condition * time, ":")
ends <- only(flu, flu$sheet$Hours %in% c(0, 77))
ends$sheet$time <- factor(ends$sheet$Hours)
answer("two by two, with subjects", ends, ~ Subject + Condition * time, ":")
answer("two by two, with a covariate", ends, ~ Age + Condition * time, ":")
answer("two by two", ends, ~ Condition * time, ":")
ill <- only(flu, flu$sheet$Condition == "sx")
answer("a line, with subjects", ill, ~ Subject + Hours, "Hours")
answer("a line", ill, ~Hours, "Hours")
answer("a curve, with subjects", ill, ~ Subject + ns(Hours, 3), "Hours")
answer("a curve, with a covariate", ill, ~ Gender + ns(Hours, 4), "Hours")
answer("weights, with subjects", ill, ~ 0 + time + Subject, "asked", c(time0 = -1, time69 = 0.5, time77 = 0.5))
answer("a threshold, with subjects", only(ill, ill$sheet$Hours %in% c(0, 77)), ~ Subject + I(Hours > 0), "Hours", lfc = 0.5)

bladder <- study("packaged/bladder", "expression.tsv.gz")
tumours <- c(cancerCancer = 1, cancerBiopsy = -0.5, cancerNormal = -0.5)
answer("weights", bladder, ~ 0 + cancer, "asked", tumours)
answer("weights and a threshold, with a covariate", bladder, ~ 0 + cancer + factor(batch), "asked", tumours, lfc = 0.5)

mammary <- study("external/mammary", "counts.tsv.gz")
both <- with(mammary$sheet, paste(CellType, Status))
answer("counts: cell type by status", mammary, ~ CellType * Status, ":", group = both)
late <- mammary$sheet$Status != "virgin"
answer("counts: two by two", only(mammary, late), ~ CellType * Status, ":", group = both[late])
milk <- c(Statuslactate = 1, Statuspregnant = -0.5, Statusvirgin = -0.5)
answer("counts: weights", mammary, ~ 0 + Status, "asked", milk, group = mammary$sheet$Status)
answer("counts: weights, with a covariate", mammary, ~ 0 + Status + CellType, "asked", milk, group = mammary$sheet$Status)
mammary$sheet$stage <- match(mammary$sheet$Status, c("virgin", "pregnant", "lactate"))
answer("counts: a line", mammary, ~stage, "stage", filter = ~stage)
answer("counts: a curve, with a covariate", mammary, ~ CellType + ns(stage, 2), "stage", filter = ~ ns(stage, 2))

airway <- study("external/airway", "counts.csv.gz", "samples.csv", read.csv)
answer("counts: a threshold, with subjects", airway, ~ celltype + dex, "dex", lfc = 1, group = airway$sheet$dex)

path <- function(file) file.path(arguments[1], "external/kang", file)
counts <- as.matrix(Matrix::readMM(path("matrix/matrix.mtx.gz")))
rownames(counts) <- read.delim(path("matrix/features.tsv.gz"), header = FALSE)[[1]]
cells <- read.csv(path("cells.csv"), row.names = 1)[readLines(path("matrix/barcodes.tsv.gz")), ]
kept <- cells$celltype %in% c("B cells", "CD14+ Monocytes")
key <- with(cells[kept, ], paste(donor, stim, celltype))
kang <- list(y = t(rowsum(t(counts[, kept]), key, reorder = FALSE)), sheet = cells[kept, ][!duplicated(key), ])
answer("counts: two by two, with subjects", kang, ~ factor(donor) + stim * celltype, ":", group = with(kang$sheet, paste(stim, celltype)))

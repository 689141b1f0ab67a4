# Reads each specimen with R's own readers, and writes what it holds to a folder.
# Usage: Rscript specimens.R DATA_FOLDER OUTPUT_FOLDER. It needs jsonlite, Matrix, readxl and hdf5r.
arguments <- commandArgs(trailingOnly = TRUE)
packaged <- function(name) file.path(arguments[1], "packaged/formats", name)
external <- function(name) file.path(arguments[1], "external/formats", name)
tabbed <- function(path, ...) read.delim(path, check.names = FALSE, ...)
cells <- function(path, ...) tabbed(path, header = FALSE, quote = "", colClasses = "character", ...)

found <- list()
keep <- function(name, values, labels, samples = colnames(values), attributes = NULL) {
  writeBin(as.double(t(as.matrix(values))), file.path(arguments[2], name))
  found[[name]] <<- list(labels = labels, samples = samples, attributes = lapply(attributes, as.character))
}

path <- external("GSE42872_series_matrix.txt.gz")
x <- tabbed(path, comment.char = "!", colClasses = c(ID_REF = "character"))
titles <- scan(text = grep("^!Sample_title", readLines(path, 100), value = TRUE), what = "", quiet = TRUE)[-1]
keep("series", x[-1], x[[1]], attributes = list(title = titles))

x <- tabbed(external("Leukemia_hgu95av2.gct.gz"), skip = 2, quote = "")
keep("leukemia", x[-(1:2)], x[[1]], attributes = list(class = scan(external("Leukemia.cls"), "", skip = 2, quiet = TRUE)))
x <- tabbed(external("small.v1_2.gct"), skip = 2)
keep("gct12", x[-(1:2)], x[[1]])
x <- tabbed(external("p100.v1_3.gct"), skip = 2, quote = "", colClasses = "character")
doses <- unlist(x[x$id == "pert_dose", -(1:12)], use.names = FALSE)
keep("gct13", sapply(x[-(1:19), -(1:12)], as.double), x$id[-(1:19)], attributes = list(pert_dose = doses))

x <- readxl::read_xlsx(external("counts.xlsx"))
keep("workbook", x[-1], x[[1]])
x <- tabbed(external("featureCounts.counts.txt"), skip = 1)
keep("featureCounts", x[-(1:6)], x[[1]], sub("Aligned.*", "", basename(names(x)[-(1:6)])))
x <- tabbed(external("gdc.augmented_star_gene_counts.excerpt.tsv.gz"), skip = 1)[-(1:4), ]
keep("star", x["unstranded"], x$gene_id, "gdc.augmented_star_gene_counts.excerpt")
paths <- list.files(external("htseq"), full.names = TRUE)
x <- lapply(paths, function(path) head(tabbed(path, header = FALSE), -5))
keep("htseq", sapply(x, `[[`, 2), x[[1]][[1]], sub("\\..*", "", basename(paths)))

x <- Matrix::readMM(packaged("10x_v2/matrix.mtx"))
keep("tenX2", x, cells(packaged("10x_v2/genes.tsv"))[[2]], readLines(packaged("10x_v2/barcodes.tsv")))
x <- as.matrix(Matrix::readMM(gzfile(packaged("10x_v3/matrix.mtx.gz"))))
features <- cells(packaged("10x_v3/features.tsv.gz"))
genes <- features[[3]] == "Gene Expression"
keep("tenX3", x[genes, ], features[[1]][genes], cells(packaged("10x_v3/barcodes.tsv.gz"))[[1]])

h5 <- hdf5r::H5File$new(packaged("10x_pbmc68k_reduced.h5ad"), "r")
obs <- h5[["obs"]]$read()
types <- h5[["uns/bulk_labels_categories"]]$read()[obs$bulk_labels + 1]
keep("h5ad", h5[["X"]]$read(), h5[["var"]]$read()$index, obs$index, list(bulk_labels = types, n_genes = obs$n_genes))
raw <- lapply(c(i = "indices", p = "indptr", x = "data"), function(part) h5[[paste0("raw.X/", part)]]$read())
x <- Matrix::sparseMatrix(i = raw$i, p = raw$p, x = raw$x, dims = c(765, 700), index1 = FALSE)
keep("h5adRaw", x, h5[["raw.var"]]$read()$index, obs$index)

x <- read.csv2(packaged("IlluminaBodymap.csv.gz"))
sheet <- read.csv2(packaged("IlluminaBodymapMeta.csv.gz"))
keep("bodymap", x, rownames(x), attributes = sheet[match(names(x), sheet$Sample), -1])
x <- tabbed(packaged("blank_corner.exprsData.txt"))
keep("exprs", x[-1], x[[1]])

x <- tabbed(packaged("GPL96.platform_table.first2000.txt.gz"), quote = "", colClasses = "character")
found$platform <- setNames(strsplit(x$ENTREZ_GENE_ID, " /// "), x$ID)
x <- strsplit(readLines(external("h.all.v7.0.symbols.gmt")), "\t")
found$collection <- setNames(lapply(x, function(set) unique(set[-(1:2)])), sapply(x, `[`, 1))

pairs <- function(genes, terms) unique(paste(genes, terms))
for (path in c(packaged("goa_yeast.excerpt.v2_1.gaf.gz"), external(c("goa_human_head.v2_2.gaf", "mgi.v2_2.gaf")))) {
  x <- cells(textConnection(grep("^!", readLines(path), value = TRUE, invert = TRUE)))
  x <- x[!grepl("complex", x$V12), ]
  found[[basename(path)]] <- pairs(x$V2, x$V5)
}
x <- cells(external("gene2go.excerpt.gz"))
found$gene2go.excerpt.gz <- with(x[x$V1 == "9606", ], pairs(V2, V3))

for (path in c(packaged("go.2013-07-13.obo.gz"), external("goslim_generic.obo"))) {
  lines <- readLines(path)
  lines <- lines[seq_len(match("[Typedef]", lines) - 1)]
  ids <- substr(lines[startsWith(lines, "id: GO:")], 5, 14)
  links <- grep("^(is_a:|relationship: (part_of|(positively_|negatively_)?regulates)) ", lines, value = TRUE)
  parents <- regmatches(links, regexpr("GO:[0-9]{7}", links))
  found[[basename(path)]] <- c(length(ids), sum(lines == "is_obsolete: true"), sum(parents %in% ids))
}
jsonlite::write_json(found, file.path(arguments[2], "found.json"))

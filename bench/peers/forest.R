# ranger's forest on the study in the given folder. It has no entropy criterion, so it splits by Gini impurity, and its
# node sizes count the bootstrap's repeats.
library(ranger)
folder <- commandArgs(trailingOnly = TRUE)[1]
study <- jsonlite::fromJSON(file.path(folder, "study.json"))
settings <- study$settings

values <- readBin(file.path(folder, "values.f32"), "double", study$samples * study$genes, size = 4)
dim(values) <- c(study$samples, study$genes)
colnames(values) <- paste0("gene", seq_len(study$genes))
classes <- factor(study$classOf)
training <- seq_len(study$training)
x <- values[training, ]
test <- values[-training, ]
rm(values)

arguments <- list(
  num.trees = settings$trees, mtry = floor(settings$maxFeatures * study$genes), max.depth = settings$maxDepth,
  # A node of exactly this size is not split.
  min.node.size = settings$minSamplesSplit - 1,
  replace = settings$bootstrap, sample.fraction = 1, probability = TRUE, oob.error = FALSE,
  num.threads = 1, seed = 1, verbose = FALSE
)
# The least size of a leaf came with ranger 0.15.
if ("min.bucket" %in% names(formals(ranger))) arguments$min.bucket <- settings$minSamplesLeaf

time <- system.time(forest <- do.call(ranger, c(alist(x = x, y = classes[training]), arguments)))
probabilities <- predict(forest, test, num.threads = 1, verbose = FALSE)$predictions
predicted <- colnames(probabilities)[max.col(probabilities, "first")]
cat(jsonlite::toJSON(list(
  peer = paste("ranger", packageVersion("ranger")),
  seconds = time[["elapsed"]],
  accuracy = mean(predicted == classes[-training])
), auto_unbox = TRUE, digits = NA), "\n")

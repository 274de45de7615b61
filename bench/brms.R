# Fit one formula with brms and the paper's priors, and write its summary under our names.
#
#   Rscript bench/brms.R FOLDER NAME FORMULA
library(brms)

arguments <- commandArgs(trailingOnly = TRUE)
path <- function(name) file.path(arguments[1], name)
scores <- read.csv(path("scores.csv"))
scores$emotion <- relevel(factor(scores$emotion), "neutral")
scores$culture <- paste(scores$country, scores$language)
scores$speaker <- paste(scores$corpus, scores$speaker)
scores$sentence <- paste(scores$corpus, scores$sentence)

# The tree and its correlations are made here again, so that ours are checked too.
distances <- as.dist(read.csv(path("distances.csv"), row.names = 1))
joins <- as.matrix(cophenetic(hclust(distances, "average")))

predictors <- paste0("mu", levels(scores$emotion)[-1])
priors <- set_prior("normal(0, 1)", class = "b", dpar = predictors) +
  set_prior("normal(0, 1)", class = "sd", dpar = predictors)
fit <- brm(
  as.formula(arguments[3]), scores, categorical(), priors, data2 = list(D = 1 - joins / max(joins)),
  warmup = 400, iter = 1400, seed = 1, control = list(adapt_delta = 0.9), refresh = 0,
  backend = "cmdstanr"
)

draws <- as_draws(fit, variable = "^(b|sd)_", regex = TRUE)
found <- posterior::summarise_draws(draws, "mean", "sd", mcse = posterior::mcse_mean, "rhat")
found$variable <- sub("^(b|sd_.*?)_+mu([a-z]+)_(.*)$", "\\1[\\2,\\3]", found$variable, perl = TRUE)
found[-1] <- lapply(found[-1], function(values) signif(as.numeric(values), 4))
write.csv(found, path(paste0(arguments[2], ".csv")), row.names = FALSE)
cat(arguments[2], "brms", format(packageVersion("brms")), "divergent", rstan::get_num_divergent(fit$fit), "\n")

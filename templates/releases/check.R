{% autoescape off %}# Fits one model of Prosody Atlas, {{ release }}, with brms, and sets the results side by side.
#
#   Rscript check.R {{ specification.baseline|default:specification.models.0.name }}
#
# A large model can take days. README.txt says whether scores.csv holds all of the release's rows.
library(brms)

formulas <- list({% for name, formula in specification.formulas.items %}
  "{{ name }}" = {{ formula }}{% if not forloop.last %},{% endif %}{% endfor %}
)
name <- match.arg(c(commandArgs(trailingOnly = TRUE), "{{ specification.baseline|default:specification.models.0.name }}")[1], names(formulas))

scores <- read.csv("scores.csv", na.strings = "") # NA is Namibia
scores$emotion <- relevel(factor(scores$emotion), "{{ specification.pivot }}")
scores$culture <- paste(scores$country, scores$language, sep = "-")

# Correlation matrices keep brms's default, LKJ(1).
predictors <- paste0("mu", levels(scores$emotion)[-1])
priors <- set_prior("normal(0, {{ scale }})", class = "b", dpar = predictors) +
  set_prior("normal(0, {{ scale }})", class = "sd", dpar = predictors)
fit <- brm(
  formulas[[name]], scores, categorical(), priors,
  cores = parallel::detectCores(), seed = {{ specification.seed }}, control = list(adapt_delta = 0.95)
)

theirs <- fixef(fit)
ours <- subset(read.csv("parameters.csv"), model == name)
ours <- ours[match(sub("^mu(.*)_(.*)$", "b[\\1,\\2]", rownames(theirs)), ours$parameter), ]
print(digits = 2, data.frame(
  brms_mean = theirs[, "Estimate"], atlas_mean = ours$mean,
  brms_sd = theirs[, "Est.Error"], atlas_sd = ours$sd
))
{% endautoescape %}

"""The five questions, answered with speakers and corpora as the units, and without sampling."""

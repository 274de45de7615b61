from django.urls import path

from registry.pages.benchmarks import views

urlpatterns = [
    path("benchmarks/", views.overview, name="benchmarks"),
    path("benchmarks/grid/", views.start_grid, name="benchmarks-grid"),
    path("corpora/<slug:slug>/benchmarks/", views.of_corpus, name="corpus-benchmarks"),
    path("corpora/<slug:slug>/benchmarks/start/", views.start, name="corpus-benchmarks-start"),
]

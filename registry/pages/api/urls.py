from rest_framework.routers import SimpleRouter

from registry.pages.api.submissions import Submissions

router = SimpleRouter()
router.register("submissions", Submissions, "api-submission")

urlpatterns = router.urls

import html
import re


def words(response):
    assert response.status_code == 200
    text = re.sub(r"(?s)<script.*?</script>|<.*?>", "", response.text)
    return " ".join(html.unescape(text).split())

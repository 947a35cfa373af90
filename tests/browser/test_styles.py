from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from spoofleague.web.offline import OUR_FOLDERS

pytestmark = pytest.mark.browser
# A value that has a variable in it is kept as it was written, so only its vital spaces compare.
AS_READ = r"""(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const plain = (rule) => rule.cssText.replace(/\s+/g, " ").replace(/([,:(]) | (\))/g, "$1$2");
  return [...sheet.cssRules].map(plain);
}"""


def test_a_browser_reads_each_minified_style_as_it_reads_the_source(phone, db):
    page = phone()
    files = [name for finder in finders.get_finders() for name, _ in finder.list([])]
    styles = [name for name in files if name.startswith(OUR_FOLDERS) and name.endswith(".css")]
    assert len(styles) > 10
    for name in styles:
        served, source = page.request.get(static(name)).text(), Path(finders.find(name)).read_text()
        assert len(served) < len(source)
        assert page.evaluate(AS_READ, served) == page.evaluate(AS_READ, source), name

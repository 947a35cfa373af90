import json

import pytest
from playwright.sync_api import expect

from spoofleague.announcements.models import Subscription
from standings.join.services import claim_name
from tests.browser.screens import held_replies
from tests.chromium import WHOLE_CHROMIUM, faults_of, launch, wait_for, wait_until_kept
from tests.spoofleague.announcements.browsers import Browser, send_notices
from tests.spoofleague.announcements.receivers import loopback_allowed, network  # noqa: F401

pytestmark = [
    pytest.mark.browser,
    pytest.mark.usefixtures("loopback_allowed"),
]

# Chromium would ask Google for a subscription, so this stands in for that one step. With
# `localStorage.firefox` it gives no key, and with `.edge` a dead endpoint, as those do on Android.
PUSH_SERVICE = """((subscription) => {
  const key = () => new Uint8Array(JSON.parse(localStorage.pushKey)).buffer;
  const endpoint = () =>
    localStorage.edge ? "https://permanently-removed.invalid/fcm/send/a" : subscription.endpoint;
  const held = () => localStorage.pushKey ? {
    endpoint: endpoint(),
    options: { applicationServerKey: localStorage.firefox ? null : key() },
    toJSON: () => ({ ...subscription, endpoint: endpoint() }),
    unsubscribe: async () => localStorage.removeItem("pushKey"),
  } : null;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.pushKey ??= JSON.stringify([...applicationServerKey]);
    return held();
  };
})(%s)"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, tag, data }) => ({ title, body, tag, url: data.url }))"""
NOTE_WHEN_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (...notice) => show(...notice).then(() => { self.shown = true; });
}"""
# Safari keeps each notice's tag, but replaces nothing by it.
IN_SAFARI = """async (notices) => {
  const shown = new Set();
  registration.showNotification = async (title, { tag }) =>
    shown.add({ title, tag, close() { shown.delete(this); } });
  registration.getNotifications = async ({ tag }) => [...shown].filter((each) => each.tag === tag);
  for (const notice of notices) await showNotice({ json: () => notice });
  return [...shown].map(({ title }) => title);
}"""
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const opened = new Promise((resolve) => { clients.openWindow = resolve; });
  const tap = new NotificationEvent("notificationclick", { notification });
  tap.waitUntil = () => {};
  dispatchEvent(tap);
  return opened;
}"""


@pytest.fixture
def whole_chromium(chromium):
    """The headless shell refuses every notification."""
    with launch(chromium.browser_type, *WHOLE_CHROMIUM) as browser:
        yield browser


def state(page):
    return page.locator("#notices h2:visible")


def test_a_tap_turns_notices_on_and_the_service_worker_shows_one(
    whole_chromium,
    phone,
    site,
    crew,
    network,  # noqa: F811
):
    claim_name(crew.member, crew.id("Bo"))
    browser = Browser(network.receiver())
    page = phone(
        crew, crew.member, worker=True, browser=whole_chromium, permissions=["notifications"]
    )
    page.add_init_script(PUSH_SERVICE % json.dumps(browser.subscription))
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    page.goto(crew.page("notices/"))
    wait_until_kept(page)  # or the installing would use up the page's patience
    page.evaluate("localStorage.pushKey = '[4]'")  # from before the server lost its key
    with held_replies(site, lambda environ: environ["REQUEST_METHOD"] == "POST"):
        page.get_by_role("button", name="Turn on").tap()
        wait_for(page, Subscription.objects.exists)
        expect(page.locator("#turn-on")).to_have_attribute("aria-busy", "true")
    expect(state(page)).to_have_text("Notices are on")
    page.reload()
    expect(state(page)).to_have_text("Notices are on")
    assert faults_of(page) == []

    crew.play("Ash Bo", "Bo")
    send_notices()
    [notice] = browser.notices
    push = {"origin": site.url, "registrationId": workers[0]["registrationId"]}
    worker = page.context.service_workers[0]
    worker.evaluate(NOTE_WHEN_SHOWN)
    tools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(notice)})
    # Asked for its notifications while one is on its way to the screen, Chromium may drop that one.
    wait_for(page, lambda: worker.evaluate("self.shown"))
    assert page.evaluate(SHOWN) == [notice]
    assert notice["title"] == "You're next for the crown"
    assert worker.evaluate(TAP) == site.url + crew.page()
    news = [{"title": title, "tag": title.split()[0]} for title in ("King Al", "Heir", "King Bo")]
    assert worker.evaluate(IN_SAFARI, news) == ["Heir", "King Bo"]

    page.evaluate("localStorage.firefox = 1")
    for key, told in [("lost", "off"), (crew.get("push/")["public_key"], "on")]:
        page.evaluate("(key) => { localStorage.subscribedWith = JSON.stringify(key); }", key)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(state(page)).to_have_text(f"Notices are {told}")

    page.context.set_offline(True)
    page.get_by_role("button", name="Turn off").tap()
    expect(page.get_by_role("alert")).to_contain_text("Check your signal", use_inner_text=True)
    page.context.set_offline(False)
    page.get_by_role("button", name="Turn off").tap()
    expect(state(page)).to_have_text("Notices are off")
    assert not Subscription.objects.exists()

    page.evaluate("localStorage.edge = 1")
    page.get_by_role("button", name="Turn on").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no working service", use_inner_text=True)
    expect(state(page)).to_have_text("Notices are off")


def test_where_notices_cannot_work_the_page_says_why(phone, site, crew):
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15"
    denied = "Object.defineProperty(Notification, 'permission', { value: 'denied' })"
    for options, script, why in [
        ({"base_url": site.plain_url}, "", "can't work here"),
        ({"user_agent": iphone}, "delete window.PushManager", "Home Screen"),
        ({}, "delete window.PushManager", "can't show notices"),
        ({}, denied, "blocked"),
    ]:
        page = phone(crew, **options)
        page.add_init_script(script)
        page.goto(crew.page("notices/"))
        expect(state(page)).to_contain_text(why)

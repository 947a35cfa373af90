// A phone that waits to be let in. Once its request has an answer, the page itself says which.

const ASK_EVERY = 1500;

async function isAnswered() {
  const url = new URL(location.href);
  url.searchParams.set("still-waiting", "");
  const { status } = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout?.(10_000) });
  return status === 205 || status === 404; // 404: the invitation has been replaced
}

async function wait() {
  if (!document.hidden && (await isAnswered().catch(() => false))) location.reload();
  else setTimeout(wait, ASK_EVERY);
}

wait();

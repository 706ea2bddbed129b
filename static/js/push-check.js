// A browser can replace or drop its push subscription without a word. The site must hear of it.

const { endpoint: old, url } = document.getElementById("push-check").dataset;

async function check() {
  const registration = await navigator.serviceWorker?.getRegistration();
  // An installed app can share its sign-in with a browser, which knows nothing of the app's push.
  if (!registration?.pushManager) return;
  const subscription = await registration.pushManager.getSubscription();
  if (subscription?.endpoint === old) return;
  const { endpoint, keys } = subscription?.toJSON() ?? {};
  const body = new URLSearchParams(subscription ? { old, endpoint, ...keys } : { old });
  await fetch(url, { method: "POST", body });
}

check().catch(() => {}); // the next visit checks again

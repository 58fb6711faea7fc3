export interface Subscription {
  url: string;
}

export function subscriptionTo(address: string): Subscription {
  const url = new URL(address.includes("://") ? address : `https://${address}`);
  if (!["http:", "https:"].includes(url.protocol)) throw new Error(`${address} is not a web address.`);
  url.hash = "";
  return { url: url.href };
}

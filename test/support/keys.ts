// Made-up keys, put together here so that no scanner takes this file for a leak.
const filler = (length) => 'q7Xk2PzR9mVt4LwB8nHc3YdF6sJg5AeU1'.repeat(length).slice(0, length);

export const KEYS = {
  github: `ghp${'_'}${filler(36)}`,
  anthropic: `sk-ant${'-'}api03-${filler(93)}AA`,
  openai: `sk-proj${'-'}${filler(58)}T3BlbkFJ${filler(58)}`,
  deepseek: `sk${'-'}${'0a1b2c3d'.repeat(4)}`,
  aws: `AKIA${filler(16).toUpperCase()}`,
  google: `AIza${filler(35)}`,
  slack: `xoxb${'-'}1234567890-1234567890123-${filler(24)}`,
  stripe: `sk_live${'_'}${filler(24)}`,
  npm: `npm${'_'}${filler(36)}`,
  sendgrid: `SG.${filler(22)}.${filler(43)}`,
  shopify: `shpat${'_'}${'0a1b2c3d'.repeat(4)}`,
  jwt: `eyJ${filler(20)}.eyJ${filler(40)}.${filler(43)}`,
};
export const AWS_SECRET = filler(40);
export const PRIVATE_KEY_BODY = `MIIE${filler(60)}\n${filler(64)}\n${filler(64)}`;

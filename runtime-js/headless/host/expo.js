// The manifest of Expo's dev server: the app's config, and where its bundle is.

/** @import { Props } from '../types' */

const { options } = require('./options');

/** @returns {Promise<Props | null>} Null from React Native's own server, which an app with Expo's modules may use. */
async function fetchManifest() {
  const headers = { 'expo-platform': options.platform, accept: 'application/expo+json' };
  const response = await fetch(new URL('/', options.bundleUrl), { headers }).catch(() => null);
  // The request for the bundle words it.
  if (!response) return null;
  const body = await response.text();
  if (response.status >= 500) throw new Error(`Expo cannot read the app's config: ${body}`);
  return response.headers.get('content-type')?.includes('expo+json') ? JSON.parse(body) : null;
}

/** Points the options at the bundle that a device would load, so that the two share Metro's cache. */
async function followManifest() {
  const manifest = options.usesExpo ? await fetchManifest() : null;
  if (!manifest) return;
  const { pathname, searchParams } = new URL(manifest.launchAsset.url);
  searchParams.delete('transform.bytecode');
  if (options.hermes) {
    // Hermes 0.12 lacks syntax that Expo leaves to the Hermes of today.
    searchParams.delete('transform.engine');
    searchParams.set('unstable_transformProfile', 'default');
  }
  options.bundleUrl = `${new URL(options.bundleUrl).origin}${pathname}?${searchParams}`;
  options.expoManifest = manifest;
}

module.exports = { followManifest };

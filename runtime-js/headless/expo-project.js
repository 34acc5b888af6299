// Whether Expo's own dev server is the one to serve an app.

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');

/** A workspace may hoist another app's Expo, so being installed is not enough. @param {string} appDir */
function usesExpo(appDir) {
  const file = path.join(appDir, 'package.json');
  const manifest = fs.existsSync(file) ? createRequire(file)(file) : {};
  return 'expo' in { ...manifest.dependencies, ...manifest.devDependencies };
}

module.exports = { usesExpo };

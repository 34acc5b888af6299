// react-native-webview's native view. It reports each command to the test, which has the page.

module.exports = ({ realm, device, post, raise }) => {
  let shown = null;
  let messaging = null;
  const register = realm.RN$registerCallableModule;
  const tell = (command, source) =>
    void post('log', 'debug', `web view ${JSON.stringify([command, source, shown.props.messagingEnabled])}`);
  return {
    globals: {
      RN$registerCallableModule(name, load) {
        if (name === 'RNCWebViewMessagingModule') messaging = load();
        register(name, load);
      },
    },
    modules: { RNCWebViewModule: {} },
    views: {
      RNCWebView: {
        mounted: (view) => void (shown = view),
        commands: {
          injectJavaScript: (_, source) => tell('inject', source),
          reload: () => tell('reload'),
        },
      },
    },
    controls: {
      // Android goes past React's events, straight to a module of the library.
      webViewMessage({ data }) {
        const { messagingModuleName } = shown.props;
        if (device.platform === 'ios') raise(shown, 'topMessage', { data });
        else messaging.onMessage({ nativeEvent: { data }, messagingModuleName });
      },
    },
  };
};

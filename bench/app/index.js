// Laid over a copy of the example app, whose packages it uses.
import { AppRegistry } from 'react-native';
import { name } from './app.json';
import App from './bench/App';
import { obey } from './bench/remote';

AppRegistry.registerComponent(name, () => App);
obey();

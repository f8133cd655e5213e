from tests.support.wire import wire as wire

//! A tab of headless Chromium, driven through its DevTools protocol with real keys and clicks.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::scratch::{Scratch, wait_until};

/// Chromium speaks the protocol on descriptors 3 and 4.
const WITH_PIPES: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
];

/// The codes by which the browser knows the keys that are not letters.
const KEY_CODES: [(&str, u32); 10] = [
    ("Tab", 9),
    ("Enter", 13),
    (" ", 32),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
];

/// A tab that shows a scratch folder's `page.html`. An uncaught error in the page fails the test.
pub struct Tab {
    browser: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    page: String,
}

impl Tab {
    /// Opens the page in a desktop's window, with this ending of its address.
    pub fn open(scratch: &Scratch, fragment: &str) -> Self {
        let mut command = Command::new("sh");
        command.args(["-c", WITH_PIPES]);
        command.arg(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        let (profile, page) = (scratch.path("profile"), scratch.path("page.html"));
        command.args(FLAGS);
        command.arg(format!("--user-data-dir={}", profile.display()));
        if page.metadata().unwrap().uid() == 0 {
            command.arg("--no-sandbox");
        }
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut browser = command.spawn().unwrap();
        let mut tab = Self {
            replies: BufReader::new(browser.stdout.take().unwrap()),
            browser,
            session: None,
            page: format!("file://{}", page.display()),
        };
        let permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
        tab.call(
            "Browser.grantPermissions",
            json!({"permissions": permissions}),
        );
        let target = tab.call("Target.createTarget", json!({"url": "about:blank"}));
        let target = json!({"targetId": target["targetId"], "flatten": true});
        tab.session = Some(tab.call("Target.attachToTarget", target)["sessionId"].take());
        tab.call("Runtime.enable", json!({}));
        tab.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        tab.resize(1400, 800);
        tab.load(fragment);
        tab
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let requests = self.browser.stdin.as_mut().unwrap();
        write!(requests, "{request}\0").expect("chromium is needed");
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium is needed, and has quit");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            assert_ne!(reply["method"], "Runtime.exceptionThrown", "{reply}");
            if reply["id"] == 1 {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
        }
    }

    /// Loads the page afresh, as from a link that someone sent.
    pub fn load(&mut self, fragment: &str) {
        for url in ["about:blank".to_owned(), format!("{}{fragment}", self.page)] {
            self.call("Page.navigate", json!({"url": url}));
            self.wait_for(&format!(
                "document.readyState === 'complete' && location.protocol === new URL({url:?}).protocol"
            ));
        }
    }

    /// A screen narrower than 900 pixels is a phone's.
    pub fn resize(&mut self, width: u32, height: u32) {
        let mobile = width < 900;
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Prefers the `light` or the `dark` scheme.
    pub fn prefer(&mut self, scheme: &str) {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        self.call("Emulation.setEmulatedMedia", json!({"features": features}));
    }

    /// The value of a script, in which `find` and `all` take a selector.
    pub fn eval(&mut self, script: &str) -> Value {
        let expression = format!(
            "{{ const find = (selector) => document.querySelector(selector);
                const all = (selector) => [...document.querySelectorAll(selector)]; {script} }}"
        );
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        wait_until(|| self.eval(condition) == true);
    }

    /// The text of an element, or none if it is not shown.
    pub fn text(&mut self, selector: &str) -> String {
        let script = format!(
            "const node = find({selector:?});
            node.checkVisibility({{ visibilityProperty: true }}) ? node.value ?? node.innerText : ''"
        );
        self.eval(&script).as_str().unwrap().to_owned()
    }

    pub fn focus(&mut self, selector: &str) {
        self.eval(&format!("find({selector:?}).focus()"));
    }

    /// Clicks the middle of an element, which must not be covered.
    pub fn click(&mut self, selector: &str) {
        self.click_at(selector, "width / 2");
    }

    /// Clicks an element so far from its left edge, which is a script that may use its `width`.
    pub fn click_at(&mut self, selector: &str, offset: &str) {
        let mut event = self.eval(&format!(
            "const node = find({selector:?});
            node.scrollIntoView({{ block: 'nearest' }});
            const {{ x, y, width, height }} = node.getBoundingClientRect();
            ({{ x: x + {offset}, y: y + height / 2, button: 'left', clickCount: 1 }})"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            event["type"] = kind.into();
            self.call("Input.dispatchMouseEvent", event.clone());
        }
    }

    /// Presses keys in turn. Each is written as `n`, `Home` or `Shift+Tab`.
    pub fn press(&mut self, keys: &[&str]) {
        for chord in keys {
            let (modifier, key) = chord.split_once('+').unwrap_or(("", chord));
            let modifiers = ["Alt", "Ctrl", "Meta", "Shift"].map(|name| name == modifier);
            let modifiers: u32 = (0..4).map(|bit| u32::from(modifiers[bit]) << bit).sum();
            let code = match KEY_CODES.iter().find(|(name, _)| *name == key) {
                Some(&(_, code)) => code,
                None => key.as_bytes()[0].to_ascii_uppercase().into(),
            };
            let text = match key {
                "Enter" => "\r",
                _ if key.len() == 1 => key,
                _ => "",
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({"type": kind, "key": key, "text": text,
                    "windowsVirtualKeyCode": code, "modifiers": modifiers});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }
}

impl Drop for Tab {
    /// Chromium quits when its pipe closes, which waiting does first.
    fn drop(&mut self) {
        let _ = self.browser.wait();
    }
}

//! A WebSocket that carries bytes. Dropping it closes it.

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{BinaryType, Event, WebSocket};

use super::property;

pub enum SocketEvent {
    Opened,
    Bytes(Vec<u8>),
    Closed,
}

pub struct Socket {
    socket: WebSocket,
    _listener: Closure<dyn Fn(Event)>,
}

impl Socket {
    /// None if the browser refuses the address.
    pub fn open(address: &str, protocol: &str, listen: impl Fn(SocketEvent) + 'static) -> Option<Self> {
        let socket = WebSocket::new_with_str(address, protocol).ok()?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            listen(match event.type_().as_str() {
                "open" => SocketEvent::Opened,
                "message" => SocketEvent::Bytes(Uint8Array::new(&property(&event, "data")).to_vec()),
                _ => SocketEvent::Closed,
            })
        });
        socket.set_binary_type(BinaryType::Arraybuffer);
        set_listener(&socket, Some(listener.as_ref().unchecked_ref()));
        Some(Self { socket, _listener: listener })
    }

    /// Whether it is worth sending. A failure after that shows as [`SocketEvent::Closed`].
    pub fn is_open(&self) -> bool {
        self.socket.ready_state() == WebSocket::OPEN
    }

    pub fn send(&self, bytes: &[u8]) {
        if !bytes.is_empty() {
            _ = self.socket.send_with_u8_array(bytes);
        }
    }
}

fn set_listener(socket: &WebSocket, listener: Option<&js_sys::Function>) {
    socket.set_onopen(listener);
    socket.set_onmessage(listener);
    socket.set_onclose(listener);
}

impl Drop for Socket {
    fn drop(&mut self) {
        set_listener(&self.socket, None);
        _ = self.socket.close();
    }
}

//! Keeps a run under its cap: a call's maximum is set aside, and recorded, before the call is sent.

use std::cell::Cell;

use futures::{FutureExt, future::LocalBoxFuture};

use super::{driver::Driver, spending::Spending};
use crate::llm::{
    call::Call,
    client::Gate,
    failure::{Cause, Failure},
};

pub(super) struct Purse<'a> {
    driver: &'a Driver<'a>,
    /// For the calls that the ledger has no entry for yet.
    reserved: Cell<Spending>,
    /// For the requests of this drive that left no reply.
    lost: Cell<Spending>,
    /// The most that the store has been asked to hold, and the most that it has confirmed.
    asked: Cell<Spending>,
    held: Cell<Spending>,
}

/// One call's reservation. If it is dropped while the call is out, the call counts at its maximum.
pub(super) struct Ticket<'a> {
    purse: &'a Purse<'a>,
    maximum: Spending,
    is_out: Cell<bool>,
    /// It was turned back by a pause or by the cap, and not by a fault.
    pub is_turned_back: Cell<bool>,
}

impl<'a> Purse<'a> {
    pub fn new(driver: &'a Driver<'a>) -> Self {
        Self { driver, reserved: Cell::default(), lost: Cell::default(), asked: Cell::default(), held: Cell::default() }
    }

    pub fn reserve(&'a self, call: &Call) -> Option<Ticket<'a>> {
        let maximum = Spending::at_most(call, &self.driver.ledger.borrow().run.method, &self.driver.client.endpoint);
        self.reserved.set(self.reserved.get().plus(maximum));
        let ticket = Ticket { purse: self, maximum, is_out: Cell::new(false), is_turned_back: Cell::new(false) };
        self.is_within_cap().then_some(ticket)
    }

    fn is_within_cap(&self) -> bool {
        self.driver.limits.get().allows(self.driver.ledger.borrow().committed().plus(self.reserved.get()))
    }

    /// The store keeps the highest stake so far, so that it is seldom written to.
    async fn record_stake(&self) -> Result<(), String> {
        let stake = self.reserved.get().plus(self.lost.get());
        if self.held.get().max(stake) != self.held.get() {
            let asked = self.asked.get().max(stake);
            self.asked.set(asked);
            self.driver.store.hold(asked).await?;
            self.held.set(self.held.get().max(asked));
        }
        Ok(())
    }
}

impl Ticket<'_> {
    /// The call is over, and whatever it cost is in the ledger.
    pub fn close(self) {
        self.is_out.set(false);
    }
}

impl Gate for Ticket<'_> {
    fn admit(&self) -> LocalBoxFuture<'_, Result<(), Failure>> {
        self.is_out.set(false);
        let admit = async {
            self.purse.record_stake().await.map_err(|cause| Failure::new(Cause::Storage, &cause))?;
            // A pause, a lower cap or a lost request may have come since the reservation.
            let may_go = !self.purse.driver.client.is_halted() && self.purse.is_within_cap();
            self.is_out.set(may_go);
            self.is_turned_back.set(!may_go);
            if may_go { Ok(()) } else { Err(Cause::TooManyAtOnce.into()) }
        };
        admit.boxed_local()
    }

    fn lose(&self) {
        self.is_out.set(false);
        self.purse.lost.set(self.purse.lost.get().plus(self.maximum));
        self.purse.driver.ledger.borrow_mut().doubt(self.maximum);
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        if self.is_out.get() {
            self.lose();
        }
        self.purse.reserved.set(self.purse.reserved.get().minus(self.maximum));
    }
}

//! Keeps a run under its cap: a call's maximum is set aside, and recorded, before the call is sent.

use std::cell::{Cell, RefCell};

use futures::{FutureExt, future::LocalBoxFuture};
use llm::{
    Call, CallGuard, Client,
    failure::{Cause, Failure},
};

use super::{
    result_store::ResultStore,
    run_state::RunState,
    spending::{Limits, Spending},
};

pub(crate) struct SpendingCap<'a> {
    run_state: &'a RefCell<RunState>,
    client: &'a Client,
    store: &'a dyn ResultStore,
    limits: &'a Cell<Limits>,
    /// For the calls that the run has no entry for yet.
    reserved: Cell<Spending>,
    /// For the requests of this drive that left no reply.
    lost: Cell<Spending>,
    /// The most that the store has been asked to hold, and the most that it has confirmed.
    asked: Cell<Spending>,
    held: Cell<Spending>,
}

/// One call's reservation. If it is dropped while the call is out, the call counts at its maximum.
pub(crate) struct Reservation<'a> {
    spending_cap: &'a SpendingCap<'a>,
    maximum: Spending,
    is_out: Cell<bool>,
    /// It was turned back by a pause or by the cap, and not by a fault.
    pub is_turned_back: Cell<bool>,
}

impl<'a> SpendingCap<'a> {
    pub(crate) fn new(
        run_state: &'a RefCell<RunState>,
        client: &'a Client,
        store: &'a dyn ResultStore,
        limits: &'a Cell<Limits>,
    ) -> Self {
        Self {
            run_state,
            client,
            store,
            limits,
            reserved: Cell::default(),
            lost: Cell::default(),
            asked: Cell::default(),
            held: Cell::default(),
        }
    }

    pub(crate) fn reserve(&'a self, call: &Call) -> Option<Reservation<'a>> {
        let maximum = Spending::at_most(call, &self.run_state.borrow().run.method, &self.client.endpoint);
        self.reserved.set(self.reserved.get().plus(maximum));
        let reservation =
            Reservation { spending_cap: self, maximum, is_out: Cell::new(false), is_turned_back: Cell::new(false) };
        self.is_within_cap().then_some(reservation)
    }

    fn is_within_cap(&self) -> bool {
        self.limits.get().allows(self.run_state.borrow().committed().plus(self.reserved.get()))
    }

    /// The store keeps the highest stake so far, so that it is seldom written to.
    async fn record_stake(&self) -> Result<(), String> {
        let stake = self.reserved.get().plus(self.lost.get());
        if self.held.get().max(stake) != self.held.get() {
            let asked = self.asked.get().max(stake);
            self.asked.set(asked);
            self.store.hold(asked).await?;
            self.held.set(self.held.get().max(asked));
        }
        Ok(())
    }
}

impl Reservation<'_> {
    /// The call is over, and whatever it cost is in the run's state.
    pub(crate) fn close(self) {
        self.is_out.set(false);
    }
}

impl CallGuard for Reservation<'_> {
    fn admit(&self) -> LocalBoxFuture<'_, Result<(), Failure>> {
        self.is_out.set(false);
        let admit = async {
            self.spending_cap.record_stake().await.map_err(|cause| Failure::new(Cause::Storage, &cause))?;
            // A pause, a lower cap or a lost request may have come since the reservation.
            let may_go = !self.spending_cap.client.is_halted() && self.spending_cap.is_within_cap();
            self.is_out.set(may_go);
            self.is_turned_back.set(!may_go);
            if may_go { Ok(()) } else { Err(Cause::TooManyAtOnce.into()) }
        };
        admit.boxed_local()
    }

    fn lose(&self) {
        self.is_out.set(false);
        self.spending_cap.lost.set(self.spending_cap.lost.get().plus(self.maximum));
        self.spending_cap.run_state.borrow_mut().doubt(self.maximum);
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        if self.is_out.get() {
            self.lose();
        }
        self.spending_cap.reserved.set(self.spending_cap.reserved.get().minus(self.maximum));
    }
}

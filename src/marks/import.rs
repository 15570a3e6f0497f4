//! Importing a class list from outside a server, on a hall that is made for the purpose.

use crate::config::Config;
use crate::error::Error;
use crate::hall::people::class_list::{self, Conflicts, Import, Plan};
use crate::hall::saving::{self, restart};
use crate::store::{self, Snapshot, Store};

/// Does what a server would. It creates the database if there is none.
pub fn apply(config: Config, import: &Import) -> Result<Result<Plan, Conflicts>, Error> {
    let mut store = Store::open(&config.database)?;
    let imported = apply_to(&mut store, config, import);
    store.writer.close();
    imported
}

fn apply_to(
    store: &mut Store,
    config: Config,
    import: &Import,
) -> Result<Result<Plan, Conflicts>, Error> {
    let stored = Snapshot::in_server(&store.path)?;
    let mut hall = restart::as_it_stopped(config, stored.in_play()?);
    let in_memory = class_list::Snapshot::of(&hall, |_| false);
    let plan = match class_list::plan(&in_memory, import, &stored.profiles()?) {
        Ok(plan) => plan,
        Err(conflicts) => return Ok(Err(conflicts)),
    };
    let affected = stored.players_with_bots(&plan.affected())?;
    let is_applied = class_list::apply(&mut hall, &plan, affected);
    assert!(is_applied, "nobody leaves a hall that has no server");
    store.commit(&saving::take_batch(&mut hall))?;
    Ok(Ok(plan))
}

/// Only makes the plan. It neither creates nor upgrades the database, which a server may be using.
pub fn preview(config: Config, import: &Import) -> Result<Result<Plan, Conflicts>, Error> {
    let path = config.database.clone();
    let stored = if store::exists(&path) {
        Snapshot::open(&path)?
    } else {
        Snapshot::of_new_database(&path)?
    };
    let hall = restart::as_it_stopped(config, stored.in_play()?);
    // The database does not tell those who are connected from those whose place is held.
    let is_served = store::is_in_use(&path);
    let is_connected = |id| is_served && hall.players().get(id).is_some();
    let in_memory = class_list::Snapshot::of(&hall, is_connected);
    Ok(class_list::plan(&in_memory, import, &stored.profiles()?))
}

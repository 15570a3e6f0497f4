//! The reader of class lists and gradebooks, on any bytes.

use crate::gradebook::{Cell, Columns, FillOptions, Grade, Gradebook, Register, read_list};
use crate::name::Name;

/// Panics unless the file is refused, or gives every student a name that is fit to show.
pub fn check(bytes: &[u8]) {
    let Ok(list) = read_list(bytes, &Columns::default()) else { return };
    for student in &list.students {
        let name = Name::from_list(&student.name);
        assert!(Name::parse(name.as_str()).is_ok(), "{name:?} from {student:?}");
    }

    // Many files have no such column. From here on, only a panic would be a fault.
    let Ok(target) = Gradebook::open(bytes).and_then(|book| book.column("Hurkle")) else { return };
    let identities = Register::new(&list.students).identify(&target.students);
    let grades = vec![Grade::Earned(Cell::Decimal(1.5)); identities.len()];
    if let Ok(plan) = target.plan(&grades, FillOptions::default()) {
        let _ = target.apply(&plan);
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_text_under_a_header_is_refused_or_read(rows in "(\\PC{0,12},[0-9]{0,2},\n){1,5}") {
        check(format!("Name,ID,Hurkle\n{rows}").as_bytes());
    }
}

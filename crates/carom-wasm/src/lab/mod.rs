//! Bindings for `<carom-lab>`. The page gets one handle for each part of a [`carom_lab::Lab`].

mod editor;
mod lesson;
mod measure;
mod parts;
mod view;
mod work;

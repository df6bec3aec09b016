//! Generates the stand-ins for charts, windows and sounds, which draw and play nothing.
//!
//! They return a `dice_chart` (see `common/chart.m`). That is a placeholder for a handle, or for a
//! *chart value*: something that only the drawn chart would know, such as the limits of an axis. A
//! *stand-in* is our Octave code that imitates a MATLAB function.

use std::collections::BTreeSet;

use itertools::chain;

use super::{index::definitions, names::original_name, octave_file::OctaveFile};

const METHODS: &str = include_str!("common/chart.m");

/// Functions that give a handle, or nothing.
const HANDLES: &[&str] = &[
    "addpath", "addpoints", "ancestor", "animatedline", "annotation", "area", "audioplayer",
    "axes", "bar", "bar3", "bar3h", "barh", "beep", "binscatter", "biplot", "box", "boxchart",
    "boxplot", "bubblechart", "camlight", "camorbit", "camzoom", "cla", "clabel", "clearpoints",
    "clf", "close", "colorbar", "comet", "comet3", "commandwindow", "compass", "confusionchart",
    "copygraphics", "copyobj", "datacursormode", "datatip", "datetick", "donutchart", "drawnow",
    "errorbar", "exportgraphics", "ezcontour", "ezcontourf", "ezmesh", "ezplot", "ezplot3",
    "ezpolar", "ezsurf", "fcontour", "feather", "figure", "fill", "fill3", "fimplicit",
    "fimplicit3", "findall", "findobj", "fmesh", "fontname", "fontsize", "fplot3", "fsurf", "gca",
    "gcf", "gco", "geoplot", "geoscatter", "gobjects", "gplotmatrix", "grid", "groot", "gscatter",
    "gtext", "heatmap", "hggroup", "hgtransform", "hidden", "histfit", "histogram", "histogram2",
    "hold", "home", "image", "imagesc", "imshow", "keyboard", "legend", "light", "lightangle",
    "lighting", "line", "linkaxes", "linkprop", "loglog", "material", "mesh", "meshc", "meshz",
    "montage", "movegui", "movie", "newplot", "nexttile", "normplot", "pan", "parallelplot",
    "pareto", "patch", "pcolor", "pie", "pie3", "piechart", "play", "playblocking", "plot",
    "plot3", "plotmatrix", "plotyy", "polar", "polaraxes", "polarhistogram", "polarplot",
    "polarscatter", "print", "probplot", "qqplot", "quiver", "quiver3", "rectangle", "refline",
    "refresh", "refreshdata", "ribbon", "rmpath", "rotate", "rotate3d", "saveas", "savefig",
    "scatter", "scatter3", "scatterhist", "scatterhistogram", "semilogx", "semilogy", "set",
    "shading", "shg", "slice", "snapnow", "sound", "soundsc", "spy", "stackedplot", "stem",
    "stem3", "streamline", "subplot", "surf", "surface", "surfc", "surfl", "swarmchart", "theme",
    "tiledlayout", "trimesh", "triplot", "trisurf", "uiaxes", "uicontrol", "uifigure", "uilabel",
    "uimenu", "uipanel", "uistack", "uitable", "uiwait", "violinplot", "waitbar", "waitfor",
    "waterfall", "wblplot", "wordcloud", "xlabel", "xline", "xregion", "ylabel", "yline",
    "yregion", "yyaxis", "zlabel", "zoom", "zplane", "lsline", "viscircles", "VideoWriter", "open",
    "writeVideo",
];
/// Functions that give a handle, and whose text a watched run prints, since it may have the score.
const CAPTIONS: &[&str] = &[
    "errordlg", "helpdlg", "msgbox", "sgtitle", "subtitle", "text", "title", "uialert", "warndlg",
];
/// Functions that give a chart value.
const VALUES: &[&str] = &[
    "alim", "alpha", "axis", "campos", "camproj", "camtarget", "camup", "camva", "caxis",
    "cdfplot", "clim", "colormap", "colororder", "contour", "contour3", "contourf", "daspect",
    "dendrogram", "fewerbins", "fplot", "get", "getframe", "getpoints", "ginput", "hist3",
    "ishold", "morebins", "pbaspect", "rlim", "rose", "rticks", "stairs", "thetalim", "thetaticks",
    "view", "waitforbuttonpress", "xlim", "xscale", "xtickangle", "xtickformat", "xticklabels",
    "xticks", "ylim", "yscale", "ytickangle", "ytickformat", "yticklabels", "yticks", "zlim",
    "ztickangle", "zticklabels", "zticks", "abyss", "digraph", "graph", "nebula", "parula",
    "polyshape", "sky",
];
/// Functions that draw only when no output is asked for, and work something out otherwise.
const ALSO_CHARTS: &[&str] = &[
    "autocorr", "cylinder", "ecdf", "ellipsoid", "freqz", "hist", "ksdensity", "ode23", "ode45",
    "peaks", "periodogram", "sphere", "voronoi",
];

/// The functions behind Octave's operators, each of which may be given a chart value.
const OPERATORS: &[&str] = &[
    "and", "colon", "ctranspose", "eq", "ge", "gt", "ldivide", "le", "lt", "minus", "mldivide",
    "mpower", "mrdivide", "mtimes", "ne", "not", "or", "plus", "power", "rdivide", "times",
    "transpose", "uminus", "uplus",
];

pub fn gives_handle(name: &str) -> bool {
    HANDLES.contains(&name) || CAPTIONS.contains(&name)
}

/// Whether the stand-in for `name` only ever returns a placeholder.
pub fn is_placeholder(name: &str) -> bool {
    gives_handle(name) || VALUES.contains(&name)
}

pub fn has_stand_in(name: &str) -> bool {
    is_placeholder(name) || ALSO_CHARTS.contains(&name)
}

/// A stand-in for each chart function among a translation's `calls`, and the `dice_chart` class.
pub(super) fn files(calls: &BTreeSet<String>) -> Vec<OctaveFile> {
    let calls = calls.iter().map(String::as_str);
    let (charts, others): (Vec<_>, Vec<_>) =
        calls.partition(|name| has_stand_in(original_name(name)));
    if charts.is_empty() {
        return vec![];
    }
    let stand_in = |name| OctaveFile::with_body(name, &body(original_name(name)));
    let on_chart_values = chain(OPERATORS.iter().copied(), others).map(chart_value_method);
    let own = definitions(METHODS).map(|(name, text)| OctaveFile::of(name, text));
    let methods = chain(on_chart_values, own).map(|method| method.inside("@dice_chart"));
    chain(charts.into_iter().map(stand_in), methods).collect()
}

/// The method that lets the function `name` be given a chart value. Its result is a chart value too.
fn chart_value_method(name: &str) -> OctaveFile {
    // The call is refused if it is made for its effect, or would have used up random numbers.
    let draws = name.contains("rand") || name.ends_with("rnd") || name.ends_with("sample");
    let refusal = format!("if nargout == 0 || {draws}, dice_refuse_chart_value(); end");
    OctaveFile::with_body(
        name,
        &format!("{refusal}\n{}", set_outputs("dice_chart('value')")),
    )
}

/// The body of the stand-in for the function `chart`.
fn body(chart: &str) -> String {
    let handle = set_outputs("dice_chart('handle')");
    match chart {
        "histogram" => set_outputs("dice_histogram(varargin)"),
        "hist" => "if nargout > 0, [varargout{1:nargout}] = dice_hist(varargin{:}); end".to_owned(),
        "close" | "clf" | "cla" => format!("dice_closings(1); {handle}"),
        _ if HANDLES.contains(&chart) => handle,
        _ if CAPTIONS.contains(&chart) => format!("dice_caption(varargin); {handle}"),
        // `xlim` and `get(0, name)` ask for a value, and `xlim(limits)` sets one.
        _ if VALUES.contains(&chart) => format!(
            "varargout(1:max(nargout, nargin == 0 || {})) = {{dice_chart('value')}};",
            chart == "get"
        ),
        _ => format!("if nargout > 0, [varargout{{1:nargout}}] = {chart}(varargin{{:}}); end"),
    }
}

/// Octave code that sets every requested output to `value`.
fn set_outputs(value: &str) -> String {
    format!("if nargout > 0, varargout(1:nargout) = {{{value}}}; end")
}

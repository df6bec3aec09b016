//! Charts, windows and sounds. Their stand-ins do nothing, and give a `dice_chart`: see `common/chart.m`.

use std::collections::BTreeSet;

use itertools::chain;

use super::{File, index::definitions, original_name};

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
/// Functions that give a handle, and whose words a watched run notes.
const CAPTIONS: &[&str] = &[
    "errordlg", "helpdlg", "msgbox", "sgtitle", "subtitle", "text", "title", "uialert", "warndlg",
];
/// Functions that give what only the drawn chart would know.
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

const OPERATORS: &[&str] = &[
    "and", "colon", "ctranspose", "eq", "ge", "gt", "ldivide", "le", "lt", "minus", "mldivide",
    "mpower", "mrdivide", "mtimes", "ne", "not", "or", "plus", "power", "rdivide", "times",
    "transpose", "uminus", "uplus",
];

pub fn gives_handle(name: &str) -> bool {
    HANDLES.contains(&name) || CAPTIONS.contains(&name)
}

pub fn does_nothing(name: &str) -> bool {
    gives_handle(name) || VALUES.contains(&name)
}

pub fn has_stand_in(name: &str) -> bool {
    does_nothing(name) || ALSO_CHARTS.contains(&name)
}

/// A stand-in for each chart among a translation's `calls`, and the files of their class.
pub(super) fn files(calls: &BTreeSet<String>) -> Vec<File> {
    let calls = calls.iter().map(String::as_str);
    let (charts, others): (Vec<_>, Vec<_>) =
        calls.partition(|name| has_stand_in(original_name(name)));
    if charts.is_empty() {
        return vec![];
    }
    let stand_in = |name| File::with_body(name, &body(original_name(name)));
    let unknowing = chain(OPERATORS.iter().copied(), others).map(unknowing_method);
    let own = definitions(METHODS).map(|(name, text)| File::of(name, text));
    let methods = chain(unknowing, own).map(|method| method.inside("@dice_chart"));
    chain(charts.into_iter().map(stand_in), methods).collect()
}

/// Lets the function `name` be given a value that only the drawn chart would know.
fn unknowing_method(name: &str) -> File {
    // A call that gives nothing is made for its effect, and one that draws moves the stream.
    let draws = name.contains("rand") || name.ends_with("rnd") || name.ends_with("sample");
    let refusal = format!("if nargout == 0 || {draws}, dice_refuse_chart_value(); end");
    File::with_body(
        name,
        &format!("{refusal}\n{}", giving("dice_chart('value')")),
    )
}

fn body(chart: &str) -> String {
    let handle = giving("dice_chart('handle')");
    match chart {
        "histogram" => giving("dice_histogram(varargin)"),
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

fn giving(value: &str) -> String {
    format!("if nargout > 0, varargout(1:nargout) = {{{value}}}; end")
}

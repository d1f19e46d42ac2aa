mod for_sale;
mod printing;
